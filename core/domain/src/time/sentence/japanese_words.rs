//! The Japanese words that show whether their neighbour is a date.

/// These go with the date before them.
pub const PARTICLES: &str = "までに|までには|までの|まで|迄に|迄|に|には|は|から|より|\
    中に|中には|中|いっぱいで|頃に|頃|ごろに|ごろ|あたりに|あたり|くらいに|くらい|すぎに|すぎ|過ぎに|\
    締切|締め切り|〆|〆切|必着|期限";
/// These make a noun of it: `明日を`, `今日の`.
pub const OTHER_PARTICLES: &str = "の|を|が|と|も|へ|や|か|で|だ|な|っ|こそ";
/// Words that begin as a particle does.
pub const NOT_PARTICLES: &str = "にん|にっ|にゃ|にゅ|にょ|にく|にもつ|にら|にわ|にぼし|にもの|におい|にじ|\
    はが|はさみ|はち|はみがき|はん|はっ|はく|はし|はや|はな|はら|はる|はじめ|はいしゃ|はぶらし|はり|\
    からあげ|から揚げ|からし|からだ|のり|のみ|のど|のん|のこ|より道|とうふ|とりあえず|もやし|もう|もち|\
    やる|やさい|かいもの|かばん|でんわ|でかけ|なす|\
    期限切れ|中国|中学|中間|中止|中古|中華|中央|中村|中田|中身";
/// A date may begin after these.
pub const BEFORE_A_DATE: &str = "を|に|は|で|へ|と";
/// These make something else of the date after them.
pub const PREFIXES: &str = "第|約|週|年|月|日|毎|翌|前|先|昨";
/// These make a compound or a name of the word before them.
pub const SUFFIXES: &str = "子|香|葉|美|菜|的|分|間|号|版|度|用|付|発|着|台|目|点|限|券|制|比|式|型|期|便|\
    生まれ|以降|以前|以上|以外|前|後|過ぎ|締め|払い|新聞|放送|さん|ちゃん|くん|様|氏|村";
/// Words that begin as a suffix does.
pub const NOT_SUFFIXES: &str = "発表|発送|発注|着替|用意|用事|分析|分別|点検|前田|後藤|後輩|目標|目薬|\
    子供|子ども|台所|期限|便利|美容|美術|葉書|香典|式場|ちゃんと|締め切り|過ぎに";
/// After these the date is what the sentence is about: `金曜に延期`, `明日について`.
pub const ABOUT_THE_DATE: &str = "について|に関|に向け|にむけ|に備え|にそなえ|に変更|に変え|に延期|に移動|\
    に移す|にずら|にする|になる|になっ|にかけ|における|に対|に間に合|からの|への|は何|まであと";
/// `明日の` is the task's date only before something that takes place.
pub const EVENTS: &str = "会|打ち合わせ|打合せ|ミーティング|mtg|面接|面談|商談|発表|プレゼン|授業|講義|試験|\
    テスト|出張|予約|訪問|診察|健診|検診|研修|練習|試合|ゴミ|ごみ|歯医者|病院|ランチ|朝礼";
/// These make a noun of 朝, 昼, 夜 or 晩.
pub const AFTER_A_PART: &str = "食|飯|ご飯|ごはん|ゴハン|めし|礼|会|刊|活|練|市|日|顔|寝|行|景|勤|桜|酌|晩|夕|\
    ドラ|ラン|ヨガ|バス";
pub const COUNTERS: &str = "回|度|個|本|冊|枚|件|錠|ページ|万|杯|食";
