//! Identifiers for a program's variables that are safe in all the languages, and close to the user's own.

use std::collections::BTreeSet;

use crate::program::helpers::is_helper;

/// Keywords, macros in small letters, and the names that the programs themselves use, but for the helpers'.
const RESERVED: &str = "\
    abs abstract alignas alignof alloca and as asm assert async auto await become bitand bitor bool box break bytearray \
    case catch char class compl concept const consteval constexpr constinit continue crate decltype def default del delete \
    do double dyn elif else enum environ errno except explicit export extern fail false final finally float fn for friend \
    from gen global goto i128 i386 i64 if impl import in inf inline input int is lambda len let linux list long loop macro \
    main major match max min minor mips mod move mut mutable namespace new noexcept nonlocal not nullptr offsetof \
    operator or output override pass print priv private protected pub public raise range read ref register \
    requires return reversed self setjmp short signed sizeof sorted sparc static std stderr stdin stdout struct sun super switch sys table \
    template this throw trait true try type typedef typeid typename typeof union unix unsafe unsigned unsized use using usize \
    virtual void volatile where while with words xor yield";

#[derive(Default)]
pub(in crate::program) struct Identifiers {
    /// Those that mean something now, and all that ever did.
    live: BTreeSet<String>,
    used: BTreeSet<String>,
}

impl Identifiers {
    /// A name for good. It may be declared above a loop that has ended, so it differs from that loop's too.
    pub fn lasting(&mut self, wish: &str) -> String {
        let name = fresh(wish, &self.used);
        self.take(name)
    }

    /// A name until it is [released](Self::release).
    pub fn passing(&mut self, wish: &str) -> String {
        let name = fresh(wish, &self.live);
        self.take(name)
    }

    pub fn release(&mut self, name: &str) {
        self.live.remove(name);
    }

    fn take(&mut self, name: String) -> String {
        self.live.insert(name.clone());
        self.used.insert(name.clone());
        name
    }
}

/// Only small letters and digits are kept, so a name with `_` in it is one of our own.
fn fresh(wish: &str, taken: &BTreeSet<String>) -> String {
    let mut word: String = wish
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_ascii_lowercase();
    if !word.starts_with(|first: char| first.is_ascii_lowercase()) {
        word.insert(0, 'v');
    }
    let is_free = |name: &String| {
        !taken.contains(name)
            && !is_helper(name)
            && !RESERVED.split(' ').any(|reserved| reserved == name)
    };
    let numbered = (2_usize..).map(|number| format!("{word}{number}"));
    [word.clone()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}
