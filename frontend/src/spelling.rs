//! The known name that a misspelt one most likely stands for.

/// Ignores case, and allows one slip for every three characters. Of equally near names the least wins.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MOST_SLIPS: usize = 3;
    let allowed = (name.len() / 3).min(MOST_SLIPS);
    let wanted = name.to_ascii_lowercase();
    let plausible = |other: &&str| *other != name && other.len().abs_diff(name.len()) <= allowed;
    let scored = |other: &'a str| (strsim::osa_distance(&wanted, &other.to_ascii_lowercase()), other);
    let (slips, best) = known.into_iter().filter(plausible).map(scored).min()?;
    (slips <= allowed).then_some(best)
}
