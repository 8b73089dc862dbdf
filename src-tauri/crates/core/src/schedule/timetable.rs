//! A cron expression in a time zone.

use croner::{
    Cron,
    parser::{CronParser, FixedTimeRule},
};
use jiff::tz::TimeZone;
use switchboard_api::{Error, Firings, Result, Timestamp, shorten};

const UPCOMING: usize = 3;
const EXPRESSION_CHARS: usize = 500;
/// Each field's name, how many values it has, and what they are.
const FIELDS: [(&str, u64, &str); 5] = [
    ("minute", 60, "0-59"),
    ("hour", 24, "0-23"),
    ("day", 31, "1-31"),
    ("month", 12, "1-12 or JAN-DEC"),
    ("weekday", 7, "0-7 or SUN-SAT"),
];

pub(super) struct Timetable {
    /// As typed, without quotes or spare spaces.
    pub expression: String,
    cron: Cron,
    zone: TimeZone,
}

impl Timetable {
    /// With no zone, this machine's.
    pub fn new(typed: &str, zone: Option<&str>) -> Result<Self> {
        // cmd.exe passes single quotes on, and word processors curl them.
        let bare = typed.trim().trim_matches(['\'', '"', '`', '‘', '’', '“', '”']);
        let fields: Vec<_> = bare.split_whitespace().collect();
        let expression = fields.join(" ");
        let cron = parse(&fields).map_err(|cause| {
            let shown = shorten(&expression, 60);
            Error::invalid(format!("{shown:?} is not a usable cron expression: {cause}."))
        })?;
        Ok(Self { expression, cron, zone: find_zone(zone)? })
    }

    pub fn zone_name(&self) -> Option<&str> {
        self.zone.iana_name()
    }

    /// The first firing that is later than `time`.
    pub fn next_after(&self, time: Timestamp) -> Result<Timestamp> {
        let whole_second = Timestamp(time.0 - time.0.rem_euclid(1000));
        let start = jiff::Timestamp::from(whole_second).to_zoned_datetime(self.zone.clone());
        let next = self.cron.find_next_occurrence(&start, false).map_err(|_| {
            Error::invalid(format!(
                "{:?} would never fire. Check that its month has that day.",
                self.expression
            ))
        })?;
        Ok(next.timestamp().into())
    }

    /// In words, from the firing at `first` on.
    pub fn firings(&self, first: Option<Timestamp>) -> Firings {
        let in_words = |time: Timestamp| {
            let local = jiff::Timestamp::from(time).to_zoned_datetime(self.zone.clone());
            local.strftime("%A %-d %B %Y at %H:%M %Z").to_string()
        };
        let times = std::iter::successors(first, |time| self.next_after(*time).ok());
        Firings {
            description: self.cron.describe(),
            tz: self.zone_name().unwrap_or("local time").to_owned(),
            upcoming: times.take(UPCOMING).map(in_words).collect(),
        }
    }
}

/// The error is the cause, in words.
fn parse(fields: &[&str]) -> Result<Cron, String> {
    // Under this rule `30 1,2 * * *` runs once for each time on the nights that clocks change.
    let parser =
        CronParser::builder().sloppy_ranges(true).fixed_time_rule(FixedTimeRule::NoWildcard);
    let expression = fields.join(" ");
    match fields {
        _ if expression.len() > EXPRESSION_CHARS => Err("it is too long".to_owned()),
        [nickname] if nickname.starts_with('@') => parser.build().parse(nickname).map_err(|_| {
            "the nicknames are @hourly, @daily, @weekly, @monthly and @yearly".to_owned()
        }),
        [_, _, day, _, weekday] => {
            (0..)
                .zip(fields)
                .try_for_each(|(index, field)| check_field(parser.build(), index, field))?;
            // As in crontab, either of the two is enough only if neither begins with a star.
            let both = day.starts_with("*/") || weekday.starts_with("*/");
            parser.dom_and_dow(both).build().parse(&expression).map_err(|cause| cause.to_string())
        }
        // Some programs put seconds first and others the year last, so either reading is a guess.
        _ => Err(format!(
            "it needs 5 fields and has {}. Write minute, hour, day, month and weekday, such as \"0 9 * * MON-FRI\", with no seconds, year or command",
            fields.len()
        )),
    }
}

/// Parses one field among stars, since the parser's errors do not say which field is wrong.
fn check_field(parser: CronParser, index: usize, field: &str) -> Result<(), String> {
    let (name, span, values) = FIELDS[index];
    let mut alone = ["*"; FIELDS.len()];
    alone[index] = field;
    if parser.parse(&alone.join(" ")).is_err() {
        return Err(format!(
            "its {name} is {field:?}. Use {values}, with * for any, commas for lists, and ranges from low to high"
        ));
    }
    // Cron would take `*/90` and fire every 60 minutes.
    let mut steps =
        field.split(',').filter_map(|entry| entry.split_once('/')?.1.parse::<u64>().ok());
    if steps.any(|step| step > span) {
        return Err(format!(
            "its {name} is {field:?}, but a step starts again after {span}. List the times that you want"
        ));
    }
    Ok(())
}

fn find_zone(typed: Option<&str>) -> Result<TimeZone> {
    let Some(typed) = typed.map(str::trim).filter(|typed| !typed.is_empty()) else {
        return Ok(TimeZone::system());
    };
    // The database has these two, but without the summer time that people mean by them.
    let is_abbreviation = ["EST", "MST"].iter().any(|name| typed.eq_ignore_ascii_case(name));
    let zone = TimeZone::get(&typed.replace(' ', "_")).ok();
    zone.filter(|zone| !is_abbreviation && !zone.is_unknown()).ok_or_else(|| {
        Error::invalid(format!(
            "{:?} is not a time zone that is known here. Name a place, such as Europe/Berlin or America/New_York, or UTC.",
            shorten(typed, 60)
        ))
    })
}
