//! The same shapes on a Redis stream. The reply goes back by PUBLISH and is not stored.

use anyhow::{Context, Result, bail};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::{Peer, Plan, reply_to};

pub struct Redis {
    stream: BufReader<TcpStream>,
    /// Where its replies are published, once it has asked for one.
    channel: Option<String>,
}

impl Redis {
    async fn send(&mut self, commands: &[&[&str]]) -> Result<()> {
        let mut bytes = String::new();
        for words in commands {
            bytes += &format!("*{}\r\n", words.len());
            words.iter().for_each(|word| bytes += &format!("${}\r\n{word}\r\n", word.len()));
        }
        Ok(self.stream.write_all(bytes.as_bytes()).await?)
    }

    /// The strings of the next answer, flattened. None of ours holds a line break.
    async fn receive(&mut self) -> Result<Vec<String>> {
        let (mut strings, mut owed) = (Vec::new(), 1);
        while owed > 0 {
            let line = self.line().await?;
            owed -= 1;
            match line.split_at_checked(1).context("Redis hung up")? {
                ("*" | ">", count) => owed += count.parse::<i64>()?,
                ("%", count) => owed += 2 * count.parse::<i64>()?,
                ("$", _) => strings.push(self.line().await?),
                ("-", error) => bail!("{error}"),
                _ => {}
            }
        }
        Ok(strings)
    }

    async fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.stream.read_line(&mut line).await?;
        line.truncate(line.len().saturating_sub(2));
        Ok(line)
    }

    async fn command(&mut self, words: &[&str]) -> Result<Vec<String>> {
        self.send(&[words]).await?;
        self.receive().await
    }
}

impl Peer for Redis {
    async fn connect(plan: &Plan) -> Result<Self> {
        let stream = TcpStream::connect(&plan.address).await?;
        stream.set_nodelay(true)?;
        let mut redis = Self { stream: BufReader::new(stream), channel: None };
        redis.command(&["HELLO", "3"]).await?;
        Ok(redis)
    }

    async fn submit(&mut self, _: &str, text: &str) -> Result<String> {
        self.command(&["XADD", "todos", "*", "text", text]).await?.pop().context("no id")
    }

    async fn ask(&mut self, _: &str, text: &str) -> Result<String> {
        let channel = self.stream.get_ref().local_addr()?.to_string();
        if self.channel.replace(channel.clone()).is_none() {
            self.command(&["SUBSCRIBE", &channel]).await?;
        }
        self.command(&["XADD", "todos", "*", &channel, text]).await?;
        self.receive().await?.pop().context("no reply")
    }

    async fn work(&mut self) -> Result<()> {
        loop {
            let entry = self
                .command(&[
                    "XREADGROUP",
                    "GROUP",
                    "agents",
                    "agent",
                    "COUNT",
                    "1",
                    "BLOCK",
                    "0",
                    "STREAMS",
                    "todos",
                    ">",
                ])
                .await?;
            let [_, id, channel, text] = &entry[..] else {
                bail!("an unexpected entry: {entry:?}")
            };
            self.send(&[&["XACK", "todos", "agents", id], &["PUBLISH", channel, &reply_to(text)]])
                .await?;
            self.receive().await?;
            self.receive().await?;
        }
    }
}
