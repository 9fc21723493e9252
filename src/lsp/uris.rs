//! `file:` URIs, to and from paths.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme()?.eq_lowercase("file").then(|| OsStr::from_bytes(uri.path().as_estr().decode().as_bytes()).into())
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let text = format!("file://{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED));
    text.parse().ok().filter(|_| path.is_absolute())
}

#[test]
fn any_path_survives_a_round_trip() {
    let path = Path::new("/my [café] #1/100%|?.patlang");
    let uri = from_path(path).unwrap();
    assert_eq!(uri.as_str(), "file:///my%20%5Bcaf%C3%A9%5D%20%231/100%25%7C%3F.patlang");
    assert_eq!(to_path(&uri).unwrap(), path);
    assert_eq!(to_path(&"untitled:Untitled-1".parse().unwrap()), None);
}
