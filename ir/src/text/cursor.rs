//! The words and marks of one line of the text form.

use std::str::FromStr;

pub type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub struct Cursor<'t>(pub &'t str);

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.|+-".contains(character)
}

impl<'t> Cursor<'t> {
    /// Whether only a comment is left, or nothing.
    pub fn is_done(self) -> bool {
        self.0.trim_start().chars().next().is_none_or(|next| next == ';')
    }

    pub fn sees(self, mark: &str) -> bool {
        let mut ahead = self;
        ahead.eat(mark)
    }

    /// Takes this punctuation, or this whole word, if it comes next.
    pub fn eat(&mut self, mark: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(mark);
        let rest = rest.filter(|rest| !(mark.ends_with(is_in_word) && rest.starts_with(is_in_word)));
        rest.map(|rest| self.0 = rest).is_some()
    }

    pub fn expect(&mut self, mark: &str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.wanted(&format!("`{mark}`"))) }
    }

    pub fn wanted(self, what: &str) -> String {
        format!("expected {what}, found `{}`", self.0.trim())
    }

    /// Takes the next word, if `read` makes something of it.
    pub fn try_word<T>(&mut self, read: impl FnOnce(&'t str) -> Option<T>) -> Option<T> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(|next| !is_in_word(next)).unwrap_or(text.len()));
        Some(word).filter(|word| !word.is_empty()).and_then(read).inspect(|_| self.0 = rest)
    }

    pub fn word<T>(&mut self, what: &str, read: impl FnOnce(&'t str) -> Option<T>) -> Parsed<T> {
        self.try_word(read).ok_or_else(|| self.wanted(what))
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        self.word("a number", |word| word.parse().ok())
    }

    /// What `read` gives, if this word comes first.
    pub fn after<T>(&mut self, word: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(word).then(|| read(self)).transpose()
    }

    /// One or more, with commas between them.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number, up to and with this mark.
    pub fn until<T>(&mut self, close: &str, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let items = if self.sees(close) { Vec::new() } else { self.separated(item)? };
        self.expect(close).map(|()| items)
    }

    /// In parentheses, which may be left out when there are none.
    pub fn tuple<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.eat("(") { self.until(")", item) } else { Ok(Vec::new()) }
    }

    /// In quotes, with the escapes of `escape_ascii`.
    pub fn bytes(&mut self) -> Parsed<Vec<u8>> {
        self.expect("\"")?;
        let mut bytes = Vec::new();
        let mut rest = self.0.as_bytes();
        loop {
            let (byte, after) = match rest {
                [] => return Err("a string is not closed".into()),
                [b'"', after @ ..] => {
                    self.0 = &self.0[self.0.len() - after.len()..];
                    return Ok(bytes);
                }
                [b'\\', b'x', high, low, after @ ..] => {
                    let digits = String::from_utf8_lossy(&[*high, *low]).into_owned();
                    (u8::from_str_radix(&digits, 16).map_err(|_| format!("`\\x{digits}` is no byte"))?, after)
                }
                [b'\\', b'n', after @ ..] => (b'\n', after),
                [b'\\', b'r', after @ ..] => (b'\r', after),
                [b'\\', b't', after @ ..] => (b'\t', after),
                [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
            };
            bytes.push(byte);
            rest = after;
        }
    }

    pub fn string(&mut self) -> Parsed<String> {
        String::from_utf8(self.bytes()?).map_err(|_| "a string is not UTF-8".into())
    }

    pub fn symbol(&mut self) -> Parsed<String> {
        self.expect("@")?;
        if self.sees("\"") { self.string() } else { self.word("a name", |word| Some(word.into())) }
    }
}
