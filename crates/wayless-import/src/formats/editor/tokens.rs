//! Cuts the text of a map or a shader script into words and marks, and counts its lines.

use crate::Cause;
use crate::limits::MAX_BSP_COORDINATE;

const MARKS: [char; 6] = ['{', '}', '(', ')', '[', ']'];

/// `rest` never starts with a space or a comment.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { rest: text, line: 1 };
        tokens.advance(0);
        tokens
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn peek(&self) -> Option<&'a str> {
        let end = self.rest.find(|c: char| c.is_whitespace() || MARKS.contains(&c));
        let word = &self.rest[..end.map_or(self.rest.len(), |end| end.max(1))];
        // A comment may follow a word with no space between.
        let comment = word.as_bytes().windows(2).position(|pair| pair == b"//");
        Some(&word[..comment.unwrap_or(word.len())]).filter(|word| !word.is_empty())
    }

    pub fn take(&mut self) -> Option<&'a str> {
        self.peek().inspect(|token| self.advance(token.len()))
    }

    pub fn accept(&mut self, token: &str) -> bool {
        self.peek() == Some(token) && self.take().is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Cause> {
        if self.accept(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    /// A texture's name, which may hold marks: Half-Life's fences start with a brace.
    pub fn name(&mut self) -> Result<&'a str, Cause> {
        if self.rest.starts_with('"') {
            return self.quoted("a texture");
        }
        let name =
            self.rest.split_whitespace().next().ok_or_else(|| self.unexpected("a texture"))?;
        self.advance(name.len());
        Ok(name)
    }

    pub fn quoted(&mut self, wanted: &str) -> Result<&'a str, Cause> {
        let inner = self.rest.strip_prefix('"').ok_or_else(|| self.unexpected(wanted))?;
        // A backslash guards a quote, unless it only ends a Windows path at the end of the line.
        let is_guarded = |end: usize| {
            let after = inner[end + 1..].trim_start_matches([' ', '\t']);
            inner[..end].ends_with('\\') && !after.is_empty() && !after.starts_with(['\r', '\n'])
        };
        let end = inner.match_indices('"').map(|(end, _)| end).find(|&end| !is_guarded(end));
        let end = end.ok_or_else(|| self.fault("a quote is not closed".into()))?;
        self.advance(end + 2);
        Ok(&inner[..end])
    }

    pub fn any_number(&mut self) -> Result<f64, Cause> {
        let number = self.peek().and_then(|word| word.parse().ok());
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.take();
        Ok(number)
    }

    pub fn coordinate(&mut self) -> Result<f64, Cause> {
        let (line, number) = (self.line, self.any_number()?);
        let problem = || format!("{number:?} is not a coordinate within {MAX_BSP_COORDINATE} of 0");
        let in_range = number.abs() <= MAX_BSP_COORDINATE;
        in_range.then_some(number).ok_or_else(|| Cause::Syntax { line, problem: problem() })
    }

    /// Skips the numbers that lay a texture on, and `end`. Editors write `-nan(ind)` among them.
    pub fn skip_numbers(&mut self, end: &str) -> Result<(), Cause> {
        while !self.accept(end) {
            if self.rest.is_empty() || self.rest.starts_with(MARKS) {
                return Err(self.unexpected(&format!("a number or `{end}`")));
            }
            if self.take().is_some_and(|word| word.ends_with("nan"))
                && self.rest.starts_with("(ind)")
            {
                self.advance("(ind)".len());
            }
        }
        Ok(())
    }

    pub fn skip_group(&mut self, start: &str, end: &str) -> Result<(), Cause> {
        self.expect(start)?;
        self.skip_numbers(end)
    }

    pub fn fault(&self, problem: String) -> Cause {
        Cause::Syntax { line: self.line, problem }
    }

    fn unexpected(&self, wanted: &str) -> Cause {
        self.fault(match self.peek() {
            Some(found) => format!("{wanted} should come here, not `{found:.40}`"),
            None => format!("{wanted} should come here, but the file ends"),
        })
    }

    /// Moves on by `length` bytes, and past the spaces and comments after them.
    fn advance(&mut self, length: usize) {
        // The mark with which DOS ended a file counts as a space.
        let trimmed = |text: &'a str| {
            text.trim_start_matches(|c: char| c.is_whitespace() || c == '\x1a' || c == '\0')
        };
        let mut rest = trimmed(&self.rest[length..]);
        while rest.starts_with("//") {
            rest = trimmed(rest.trim_start_matches(|c| c != '\n' && c != '\r'));
        }
        let bytes = self.rest.as_bytes();
        let ends_line = |&at: &usize| matches!(bytes[at..], [b'\n' | b'\r', ..] if !bytes[at..].starts_with(b"\r\n"));
        self.line += (0..bytes.len() - rest.len()).filter(ends_line).count();
        self.rest = rest;
    }
}
