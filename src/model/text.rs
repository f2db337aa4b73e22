//! Text as editors save it, made into the text that was meant.

use std::borrow::Cow;

/// Drops a byte-order mark and decodes what it announces. Other bytes stay as they are.
pub fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) => Cow::Owned(decode(bytes).into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    }
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// No byte-order mark, LF line ends and a final newline. Empty text stays empty.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text = without_crlf(without_bom(bytes));
    if text.last().is_some_and(|last| *last != b'\n') {
        text.to_mut().push(b'\n');
    }
    text
}

pub fn without_crlf(text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    let mut unix = Vec::with_capacity(text.len());
    let mut from = 0;
    for at in memchr::memmem::find_iter(&text, b"\r\n") {
        unix.extend_from_slice(&text[from..at]);
        from = at + 1;
    }
    unix.extend_from_slice(&text[from..]);
    Cow::Owned(unix)
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}

/// C's `isspace`. Rust's `is_ascii_whitespace` leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | 0x09..=0x0D)
}

/// The choice that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = choices.into_iter().map(|choice| (strsim::jaro_winkler(&word, &choice.to_lowercase()), choice));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// Orders `2` before `10`, and never calls two different names equal.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare(a, b).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_cleans_to_the_same_text() {
        let utf16: Vec<u8> = "\u{feff}1 가\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in ["1 가\n2".as_bytes(), "\u{feff}1 가\r\n2\r\n".as_bytes(), &utf16] {
            assert_eq!(&*clean(saved), "1 가\n2\n".as_bytes());
        }
        assert!(clean(b"").is_empty());
    }
}
