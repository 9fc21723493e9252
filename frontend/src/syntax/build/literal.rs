//! The values of numbers and strings.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::diagnostic::Diagnostic;
use crate::syntax::ast::ExprKind;
use crate::syntax::grammar::{Pair, range};
use crate::syntax::problems::{Problems, short};
use crate::syntax::{codes, limits, scan};

pub(super) fn number(pair: &Pair, problems: &Problems) -> ExprKind {
    read_number(pair.as_str()).unwrap_or_else(|error| {
        problems.error(range(pair).start, error.at(problems.span(range(pair))));
        ExprKind::Error
    })
}

fn read_number(text: &str) -> Result<ExprKind, Diagnostic> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(ExprKind::Int(small.into()));
    }
    if text.len() > limits::DIGITS {
        let error = Diagnostic::error(codes::LIMIT, format!("this number has more than {} digits", limits::DIGITS));
        return Err(error.help("keep it in a string or a file, and read it with `to_num`"));
    }
    let malformed = || {
        let what = short(text).map_or("this".to_owned(), |text| format!("`{text}`"));
        Diagnostic::error(codes::LITERAL, format!("{what} is not a number")).help(
            "numbers look like `12`, `1_000`, `2.5`, `1e6`, `0xFF` and `0b101`, and no other letter may touch one",
        )
    };
    let integer = |text: &str, radix| BigInt::parse_bytes(digits(text, radix)?.as_bytes(), radix);
    for (prefix, radix) in [("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2)] {
        if let Some(rest) = text.strip_prefix(prefix) {
            return integer(rest, radix).map(ExprKind::Int).ok_or_else(malformed);
        }
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).map_or((text, None), |(left, right)| (left, Some(right)));
    let (whole, fraction) = match mantissa.split_once('.') {
        Some((whole, fraction)) => (whole, digits(fraction, 10).ok_or_else(malformed)?),
        None => (mantissa, String::new()),
    };
    let whole = digits(whole, 10).ok_or_else(malformed)?;
    if exponent.is_none() && !fraction.is_empty() {
        return format!("{whole}.{fraction}").parse().map(ExprKind::Float).map_err(|_| malformed());
    }

    let exponent = exponent.unwrap_or("0");
    let size = digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10).ok_or_else(malformed)?;
    let size = size.parse().ok().filter(|&size: &u32| size <= limits::EXPONENT).ok_or_else(|| {
        Diagnostic::error(codes::LIMIT, format!("this exponent is larger than {}", limits::EXPONENT))
            .help("write `pow(10, n)`")
    })?;
    let (up, down) = if exponent.starts_with('-') { (0, size) } else { (size, 0) };
    let numerator = integer(&(whole + &fraction), 10).ok_or_else(malformed)? * BigInt::from(10).pow(up);
    let denominator = BigInt::from(10).pow(down + fraction.len() as u32);
    Ok(if (&numerator % &denominator).is_zero() {
        ExprKind::Int(numerator / denominator)
    } else {
        ExprKind::Rational(Box::new((numerator, denominator)))
    })
}

/// The digits, without the single underscores that may stand between them.
fn digits(text: &str, radix: u32) -> Option<String> {
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|digit| digit.is_digit(radix));
    text.split('_').all(is_group).then(|| text.replace('_', ""))
}

pub(super) fn string(pair: &Pair, problems: &Problems) -> String {
    let (text, range) = (pair.as_str(), range(pair));
    if range.end == problems.text().len() && scan::string_end(text.as_bytes(), 0).is_none() {
        problems.unclosed_string(range.start);
        return String::new();
    }
    problems.saw_string(range);
    unescape(&text[1..text.len() - 1], false)
}

/// Decodes the escapes. A backslash that starts none stays, with the character after it.
pub(super) fn unescape(mut text: &str, doubled_braces: bool) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some(at) = if doubled_braces { text.find(['\\', '{', '}']) } else { text.find('\\') } {
        decoded.push_str(&text[..at]);
        let mut rest = text[at..].chars();
        match (rest.next(), rest.next()) {
            (Some('\\'), Some('n')) => decoded.push('\n'),
            (Some('\\'), Some('t')) => decoded.push('\t'),
            (Some('\\'), Some('r')) => decoded.push('\r'),
            (Some('\\'), Some(itself @ ('"' | '\\'))) => decoded.push(itself),
            (Some('\\'), other) => decoded.extend(std::iter::once('\\').chain(other)),
            (brace, _) => decoded.extend(brace),
        }
        text = rest.as_str();
    }
    decoded + text
}
