//! Times, sizes and shares, as people type and read them.

use std::time::Duration;

pub const KB: u64 = 1 << 10;
pub const MB: u64 = 1 << 20;
pub const GB: u64 = 1 << 30;

const LONGEST_SECONDS: f64 = 86_400.0;
const LARGEST_BYTES: f64 = (1024 * GB) as f64;

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let number = text.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%');
    let value = number.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0)?;
    Some((value, text[number.len()..].to_lowercase()))
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = number_and_unit(text).and_then(|(value, unit)| match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" | "초" => Some(value),
        "ms" | "msec" => Some(value / 1000.0),
        "m" | "min" | "minute" | "minutes" => Some(value * 60.0),
        _ => None,
    });
    seconds.filter(|seconds| (0.001..=LONGEST_SECONDS).contains(seconds)).map(Duration::from_secs_f64).ok_or_else(
        || format!("`{text}` is not a time from 1 ms to a day; write it like \"2s\", \"1.5 s\" or \"500ms\""),
    )
}

pub fn parse_size(text: &str) -> Result<u64, String> {
    let bytes = number_and_unit(text).and_then(|(value, unit)| match unit.as_str() {
        "b" | "bytes" => Some(value),
        "k" | "kb" | "kib" => Some(value * KB as f64),
        "" | "m" | "mb" | "mib" | "megabytes" => Some(value * MB as f64),
        "g" | "gb" | "gib" => Some(value * GB as f64),
        _ => None,
    });
    bytes
        .filter(|bytes| (1.0..=LARGEST_BYTES).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| format!("`{text}` is not a size up to 1024 GB; write it like \"256MB\" or \"1GB\""))
}

/// `50%` and `0.5` are the same share. A bare `50` could be either, so it is refused.
pub fn parse_share(text: &str) -> Result<f64, String> {
    match number_and_unit(text) {
        Some((percent, unit)) if unit == "%" => Ok(percent / 100.0),
        Some((share, unit)) if unit.is_empty() && share <= 1.0 => Ok(share),
        _ => Err(format!("`{text}` is not a share; write it like \"50%\" or 0.5")),
    }
}

/// A measured time, to about three figures.
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.00995 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 0.9995 => format!("{:.0} ms", seconds * 1000.0),
        seconds if seconds < 100.0 => format!("{seconds:.2} s"),
        seconds => format!("{seconds:.0} s"),
    }
}

/// A limit, without the zeros that nobody typed.
pub fn time_limit(duration: Duration) -> String {
    match (duration.as_secs_f64() * 1000.0).round() {
        millis if millis < 1000.0 => format!("{millis} ms"),
        millis => format!("{} s", millis / 1000.0),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..KB => format!("{bytes} B"),
        KB..MB => format!("{:.0} KB", bytes as f64 / KB as f64),
        _ => format!("{:.0} MB", bytes as f64 / MB as f64),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_typed() {
        for text in ["1.5", "1.5s", "1.5 S", "1500ms", " 1.5 seconds ", "1.5 초"] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        for text in ["", "0", "-1", "nan", "inf", "1e300", "2 apples", "1,5"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_bare_size_is_megabytes() {
        for text in ["512", "512MB", "512 mb", "0.5GB", "524288 KiB"] {
            assert_eq!(parse_size(text), Ok(512 * MB), "{text}");
        }
    }

    #[test]
    fn an_ambiguous_share_is_refused() {
        assert_eq!(parse_share("50%"), parse_share("0.5"));
        assert!(parse_share("50").is_err());
    }
}
