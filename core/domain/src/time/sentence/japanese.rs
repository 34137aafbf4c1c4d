//! Whether a Japanese reader would take some characters for the task's date.

use super::firmness::Firmness;
use super::place::{Place, Verdict, is_punctuation};
use crate::time::grammar::{Cursor, Day, Kind, Token};

/// These go with the date before them.
const PARTICLES: &str = "までに|までには|までの|まで|迄に|迄|に|には|は|から|中に|中には|中|いっぱいで|頃に|頃|ごろに|ごろ|より";
/// A phrase may begin after these.
const BEFORE_A_DATE: &str = "を|に|は|で|へ|と";
/// Words that begin as a particle does.
const NOT_PARTICLES: &str = "にん|にっ|にゃ|にゅ|にょ|にく|にもつ|にら|にわ|にぼし|にもの|におい|にじ|にがうり|にきび|\
    はが|はさみ|はち|はみがき|はん|はっ|はく|はし|はや|はな|はら|はる|はじめ|はいしゃ|はぶらし|はちみつ|はり|\
    からあげ|から揚げ|からし|からだ|のり|のみ|のど|のん|のこ|より道";
/// After these the date is what the sentence is about: `金曜に延期`, `明日について`.
const ABOUT_THE_DATE: &str = "について|に関|に向け|にむけ|に備え|にそなえ|に変更|に変え|に延期|に移動|に移す|にずら|\
    にする|になる|になっ|にかけ|における|に対|に間に合|からの|への|は何|まであと";
/// These make a compound or a name of the word before them.
const SUFFIXES: &str = "子|香|葉|美|菜|的|分|間|号|版|度|用|付|発|着|台|目|点|限|券|制|比|式|型|期|便|生まれ|\
    以降|以前|以上|以外|前|後|過ぎ|締め|払い|新聞|放送|さん|ちゃん|くん|様|氏|村";
/// `明日の` is the task's date only before something that takes place.
const EVENTS: &str = "会|打ち合わせ|打合せ|ミーティング|mtg|面接|面談|商談|発表|プレゼン|授業|講義|試験|テスト|\
    出張|予約|準備|支度|持ち物|弁当|訪問|診察|健診|検診|研修|練習|試合|ゴミ|ごみ|歯医者|病院|ランチ|朝礼";
/// These make a noun of 朝, 昼, 夜 or 晩.
const AFTER_A_PART: &str =
    "食|飯|ご飯|ごはん|ゴハン|めし|礼|会|刊|活|練|市|日|顔|寝|行|景|勤|桜|酌|ドラ|ラン|ヨガ|バス";
const COUNTERS: &str = "回|度|個|本|冊|枚|件|錠|ページ|万|杯|食";

pub fn verdict(place: &Place) -> Verdict {
    let firmness = place.firmness();
    if firmness == Firmness::Never || is_in_a_word(place) {
        return Verdict::Words;
    }
    let particle = particle(place);
    let is_date = !place.rest().sees(ABOUT_THE_DATE)
        && can_begin(place, firmness, particle)
        && (particle > 0 || can_end_bare(place, firmness));
    if is_date {
        Verdict::Date { particle }
    } else if firmness == Firmness::Firm
        || firmness == Firmness::Fair && place.rest().sees("の|に|を")
    {
        Verdict::Mention
    } else {
        Verdict::Words
    }
}

/// `きょうだい`, `今日子`, `明日朝食`, `1日に3回`.
fn is_in_a_word(place: &Place) -> bool {
    let mut rest = place.rest();
    let Some((next, last)) = rest.touching().zip(place.words.last()) else {
        return false;
    };
    let has_particle = particle(place) > 0 || rest.sees("の");
    let runs_on = match last.kind {
        _ if last.is("朝|昼|夜|晩|夕") => {
            !place.has_word("毎|今") && makes_a_part_a_noun(place, next)
        }
        _ if last.is("末|初|頭|中") => !place.has_word("毎|今") && next.kind.is_japanese(),
        Kind::Hiragana => next.kind == Kind::Hiragana && place.words[0].kind == Kind::Hiragana,
        Kind::Digits | Kind::Word => next.kind != Kind::Sign,
        _ => false,
    };
    let is_compound = rest.sees(SUFFIXES) && !rest.sees("発表|発送|発注|着替|用意|用事|分析|分別|点検|前田|目標|子供|子ども|台所|期限|限定|便利");
    let is_a_rate = rest.eat("に")
        && rest.number().is_some()
        && rest.sees(COUNTERS)
        && place.phrase.repeat.is_none()
        && !place.phrase.has_time();
    runs_on && !has_particle || is_compound || is_a_rate
}

/// `明日朝食` and `明日の朝ごはん`, but not `明日の朝ゴミを出す`.
fn makes_a_part_a_noun(place: &Place, next: &Token) -> bool {
    let is_set_apart = place
        .words
        .iter()
        .rev()
        .nth(1)
        .is_some_and(|token| token.is("の"));
    place.rest().sees(AFTER_A_PART) || next.kind == Kind::Kanji && !is_set_apart
}

/// How many tokens after the date are its own particle.
fn particle(place: &Place) -> usize {
    let mut rest = place.rest();
    if rest.sees(NOT_PARTICLES) || rest.sees("中国|中学|中間|中止|中古|中華|中央|中村|中田|中身")
    {
        return 0;
    }
    if rest.eat("の") {
        return usize::from(dates_a_noun(place, rest));
    }
    // `平日に銀行へ` is one visit.
    let is_any_weekday = place.begins_with("平日") && place.words.len() == 2;
    if is_any_weekday || !rest.eat(PARTICLES) {
        return 0;
    }
    rest.taken()
}

/// `1月5日の会議`, but not `来月のシフト` or `明日のジョー`.
fn dates_a_noun(place: &Place, mut noun: Cursor) -> bool {
    let phrase = place.phrase;
    let is_rough =
        phrase.day.as_ref().is_some_and(Day::is_rough) || place.has_word("末|初|旬|今週");
    if is_rough
        || place.begins_with("今週|今月|今朝|平日")
            && phrase.clock.is_none()
            && place.words.len() == 2
    {
        return false;
    }
    while !noun.sees(EVENTS) {
        let is_in_noun = |token: &Token| {
            token.kind != Kind::Hiragana && token.kind != Kind::Sign || token.is("お")
        };
        if noun.take(|token| is_in_noun(token).then_some(())).is_none() {
            return false;
        }
    }
    true
}

fn can_begin(place: &Place, firmness: Firmness, particle: usize) -> bool {
    let first = &place.words[0];
    let Some(previous) = place.before.last() else {
        return true;
    };
    if place.lead.is_some() || first.follows_space || is_punctuation(previous) {
        return true;
    }
    // `べんきょう` holds no きょう.
    if first.kind == Kind::Hiragana {
        return false;
    }
    if previous.is(BEFORE_A_DATE) {
        return firmness == Firmness::Firm || particle > 0;
    }
    // `レポート提出1/15まで`, with no space before the date.
    let ends_line = place.after[particle..].iter().all(is_punctuation);
    let is_noun = matches!(previous.kind, Kind::Kanji | Kind::Katakana)
        && !previous.is("第|約|週|年|月|日|毎|翌|前|先|昨");
    let is_marked = particle > 0 || firmness == Firmness::Firm && place.words.len() > 2;
    ends_line && is_noun && is_marked
}

/// Whether it is a date with no particle after it.
fn can_end_bare(place: &Place, firmness: Firmness) -> bool {
    let Some(next) = place
        .rest()
        .touching()
        .filter(|next| next.kind != Kind::Sign)
    else {
        return stands_alone(place, firmness);
    };
    // Any other particle makes it a noun: `明日を`, `今日の`.
    if next.is("の|を|が|と|も|へ|や|か|で|だ|な|っ|こ") && !place.rest().sees(NOT_PARTICLES)
    {
        return false;
    }
    let is_this_stretch = place.begins_with("今週|今月") && place.words.len() == 2;
    let is_a_full_weekday = place.words.len() == 3 && place.words[1].is("曜");
    let is_a_clock_time = place.phrase.clock.is_some()
        && place.words[0].kind == Kind::Digits
        && next.kind != Kind::Digits;
    match firmness {
        Firmness::Firm => !is_this_stretch,
        Firmness::Fair => {
            is_a_full_weekday
                || is_a_clock_time
                || place.phrase.repeat.is_some() && !place.begins_with("平日")
        }
        Firmness::Weak | Firmness::Never => false,
    }
}

/// Between spaces or signs.
fn stands_alone(place: &Place, firmness: Firmness) -> bool {
    let next = place.after.first();
    if next.is_some_and(|next| !next.follows_space && next.is("%|/|-|~|.|+")) && !place.ends_line()
    {
        return false;
    }
    let is_before_number = next.is_some_and(|next| next.kind == Kind::Digits);
    match firmness {
        Firmness::Weak => place.lead.is_some() || place.starts_line() && !is_before_number,
        _ => true,
    }
}
