//! Strings, whose positions count characters.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

/// How many characters lie between two remembered offsets.
const STRIDE: usize = 32;

static ASCII: LazyLock<Vec<Text>> =
    LazyLock::new(|| (0..128).map(|code| char::from(code).to_string().into()).collect());

#[derive(Clone, Debug, Default)]
pub struct Text(Arc<Characters>);

#[derive(Clone, Debug, Default)]
struct Characters {
    text: String,
    length: usize,
    /// The offset of every `STRIDE`th character, from the `STRIDE`th. Empty while all are ASCII.
    offsets: Vec<usize>,
}

impl Characters {
    /// Accounts for the text from this offset on.
    fn measure(&mut self, from: usize) {
        if self.length == from {
            if self.text[from..].is_ascii() {
                self.length = self.text.len();
                return;
            }
            self.offsets.extend((STRIDE..from).step_by(STRIDE));
        }
        for (offset, _) in self.text[from..].char_indices() {
            if self.length > 0 && self.length.is_multiple_of(STRIDE) {
                self.offsets.push(from + offset);
            }
            self.length += 1;
        }
    }
}

impl Text {
    /// In characters.
    pub fn length(&self) -> usize {
        self.0.length
    }

    pub fn push(&mut self, more: &str) {
        crate::memory::check_text_size(self.len() + more.len());
        let characters = Arc::make_mut(&mut self.0);
        let end = characters.text.len();
        characters.text.push_str(more);
        characters.measure(end);
    }

    /// The offset of the character at `position`, or the end.
    pub fn offset(&self, position: usize) -> usize {
        let Characters { text, length, offsets } = &*self.0;
        if position >= *length {
            return text.len();
        }
        if *length == text.len() {
            return position;
        }
        let start = (position / STRIDE).checked_sub(1).map_or(0, |index| offsets[index]);
        start + text[start..].chars().take(position % STRIDE).map(char::len_utf8).sum::<usize>()
    }

    pub fn char_at(&self, position: usize) -> Option<char> {
        self[self.offset(position)..].chars().next()
    }

    pub fn is(&self, other: &Text) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        let mut characters = Characters { text, length: 0, offsets: Vec::new() };
        characters.measure(0);
        Text(Arc::new(characters))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        if let &[byte] = text.as_bytes() { ASCII[usize::from(byte)].clone() } else { text.to_owned().into() }
    }
}

impl From<char> for Text {
    fn from(character: char) -> Text {
        Text::from(&*character.encode_utf8(&mut [0; 4]))
    }
}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.is(other) || **self == **other
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}
