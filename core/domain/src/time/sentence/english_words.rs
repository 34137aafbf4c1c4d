//! The English words that show whether their neighbour is a date.

/// After these any date is a thing that is spoken of: `notes from monday`.
pub const BEFORE_A_NOUN: &str = "the|every|each|of|about|from|since|until|till|through|thru|ending|ends|\
    except|excluding|but|expires|after|than|to|into|with|without|like|vs|re|on|for|and|or|not|\
    is|was|are|last|past|next";
/// After these a weekday is, although `Do that tomorrow` has its date.
pub const BEFORE_A_WEEKDAY: &str = "a|my|our|your|his|their|that|some|any|no|one|all|\
    first|second|third|fourth|mr|mrs|ms|dr|st";
/// These make a name of a weekday.
pub const BEFORE_A_NAMED_DAY: &str = "black|good|cyber|easter|palm|ash|shrove|maundy|holy|fat|super|\
    giving|taco|casual|freaky|manic|blue|bloody|ruby|meatless|throwback|lazy|happy|patch|business|\
    mothering|man|girl";
/// A number after these counts something.
pub const BEFORE_A_NUMBER: &str = "chapter|ch|part|page|p|section|step|phase|lesson|unit|episode|season|\
    volume|vol|version|v|size|room|level|question|exercise|verse|psalm|score|scored|rating|ratio|\
    scale|aspect|grade|sprint|week|day|item|issue|number|problem|figure";
/// A title that is only one of these has lost its object: `Plan tomorrow`.
pub const NEED_AN_OBJECT: &str = "plan|watch|rewatch|review|buy|book|cancel|schedule|organize|organise|\
    discuss|compare|swap|enjoy|celebrate|skip|block|clear|fix|renew|order|finish|play|move|reschedule";
/// These begin another part of the sentence, so the date before them describes no noun.
pub const AFTER_A_DATE: &str = "at|in|on|with|to|for|about|re|regarding|and|or|so|if|when|unless|because|\
    before|after|via|then|please|from|by";
/// A task that begins with its day goes on with what to do.
pub const VERBS: &str = "ask|book|bring|buy|call|cancel|check|clean|collect|do|drop|email|finish|fix|get|\
    go|make|meet|order|pay|pick|prepare|renew|return|see|send|submit|take|text|visit|write";

/// These begin a clause with a day of its own: `Ask if he is free on friday`.
pub const BEGIN_A_CLAUSE: &str =
    "if|whether|is|are|was|were|i'm|we're|he's|she's|they're|it's|i'll|i am";
/// The "on" or "by" after these is their own.
pub const TAKE_ON: &str = "log|sign|turn|switch|put|try|catch|carry|move";
pub const TAKE_BY: &str = "stop|drop|swing|come|pop";
