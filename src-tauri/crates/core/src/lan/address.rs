//! The address that the owner names, and what it means on this machine just now.

use std::net::IpAddr;

use switchboard_api::{Error, Result, listed, shorten};
use url::{Host, Url};

use super::Network;

/// A name in lower case or a bare IP address, and the port if one was given.
pub(super) fn parse(typed: &str) -> Result<(String, Option<u16>)> {
    let text = typed.trim();
    let text = text.strip_prefix("https://").unwrap_or(text).trim_end_matches('/');
    if let Ok(address) = text.parse::<IpAddr>() {
        return Ok((address.to_string(), None));
    }
    // A scheme with no usual port of its own, so that :443 is not dropped.
    let url =
        Url::parse(&format!("lan://{text}")).ok().filter(|_| !text.contains(['/', '@', '?', '#']));
    let parsed = url.and_then(|url| {
        let typed_host = url.host_str()?;
        let host = match Host::parse(typed_host).ok()? {
            Host::Domain(name) => {
                Some(name.trim_end_matches('.').to_owned()).filter(|name| is_plain(name))?
            }
            // A URL would read `7374` and `192.168.1` as addresses too.
            Host::Ipv4(address) => Some(address.to_string()).filter(|host| host == typed_host)?,
            Host::Ipv6(address) => address.to_string(),
        };
        Some((host, url.port()))
    });
    parsed.ok_or_else(|| {
        Error::invalid(format!(
            "{:?} is not a usable address. Give an IP address or a name of this machine, such as 192.168.1.20 or desk.local:7374.",
            shorten(typed, 80)
        ))
    })
}

/// A name goes into URLs and shell lines as it is.
pub(super) fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c))
}

pub(super) fn url(host: &str, port: u16) -> String {
    if host.contains(':') {
        format!("https://[{host}]:{port}")
    } else {
        format!("https://{host}:{port}")
    }
}

/// `0.0.0.0` or `::`: every interface.
pub(super) fn is_everywhere(host: &str) -> bool {
    host.parse::<IpAddr>().is_ok_and(|address| address.is_unspecified())
}

/// The addresses to bind for this host.
pub(super) async fn locate(network: &dyn Network, host: &str) -> Result<Vec<IpAddr>> {
    let own = network.addresses();
    let mut found = match host.parse::<IpAddr>() {
        Ok(address) => vec![address],
        Err(_) => network.resolve(host).await,
    };
    // Many systems map their own name to loopback, where no other machine could reach it.
    let loopback_is_meant = host == "localhost" || host.parse::<IpAddr>().is_ok();
    found.retain(|address| {
        own.contains(address)
            || (loopback_is_meant && (address.is_loopback() || address.is_unspecified()))
    });
    // Not every machine that resolves `localhost` to ::1 has IPv6.
    found.retain(|address| host != "localhost" || address.is_ipv4());
    found.sort();
    found.dedup();
    if found.is_empty() {
        let others = match &own[..] {
            [] => "It is on no network".to_owned(),
            own => format!("It has {}", listed(own)),
        };
        return Err(Error::invalid(format!(
            "{host} is not a network address of this machine just now. {others}."
        )));
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn addresses_read_as_people_type_them() {
        for (typed, host, port) in [
            (" 192.168.1.20\n", "192.168.1.20", None),
            ("192.168.1.20:443", "192.168.1.20", Some(443)),
            ("https://Desk.Local.:7374/", "desk.local", Some(7374)),
            ("FD00:0::2", "fd00::2", None),
            ("[fd00::2]:0", "fd00::2", Some(0)),
            ("b\u{fc}ro.local", "xn--bro-hoa.local", None),
        ] {
            assert_eq!(parse(typed).unwrap(), (host.to_owned(), port), "{typed}");
        }
        let unusable = [
            "",
            "7374",
            ":7374",
            "192.168.1",
            "192.168.1.256",
            "10.0.0.2/24",
            "http://desk",
            "desk:99999",
            "me@desk",
            "two words",
            "it's",
        ];
        for typed in unusable {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
