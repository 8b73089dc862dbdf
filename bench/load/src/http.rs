//! `/ingress` and MCP over one keep-alive connection.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{Peer, Plan, reply_to};

const REVISION: &str = "2025-11-25";

#[derive(Clone, Deserialize)]
pub struct Access {
    sender: String,
    agent: String,
    mcp: String,
}

pub struct Http {
    stream: TcpStream,
    host: String,
    access: Access,
    /// The header line, for a server that has sessions.
    session: String,
    buffer: Vec<u8>,
    calls: u64,
}

/// The fields of any answer that the checks read.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    #[serde(rename = "runId")]
    run_id: String,
    reply: String,
    status: String,
    lease_token: String,
    todo: Option<Todo>,
}

#[derive(Deserialize)]
struct Todo {
    id: String,
    text: String,
}

#[derive(Deserialize)]
struct Rpc {
    result: ToolResult,
}

#[derive(Deserialize)]
struct ToolResult {
    #[serde(rename = "structuredContent")]
    answer: Answer,
}

impl Http {
    /// Gives the answer's body, once its status is as expected.
    async fn post(&mut self, path_and_headers: &str, body: &str, expected: u16) -> Result<&[u8]> {
        let (host, length) = (&self.host, body.len());
        let request = format!(
            "POST {path_and_headers}Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        self.stream.write_all(request.as_bytes()).await?;
        self.buffer.clear();
        let body = loop {
            ensure!(self.stream.read_buf(&mut self.buffer).await? > 0, "the server hung up");
            let mut headers = [httparse::EMPTY_HEADER; 24];
            let mut response = httparse::Response::new(&mut headers);
            let httparse::Status::Complete(start) = response.parse(&self.buffer)? else { continue };
            let header = |name: &str| {
                response
                    .headers
                    .iter()
                    .find(|header| header.name.eq_ignore_ascii_case(name))
                    .map(|header| String::from_utf8_lossy(header.value))
            };
            let rest = &self.buffer[start..];
            let body = match header("content-length") {
                Some(length) if rest.len() == length.parse::<usize>()? => start..self.buffer.len(),
                // The peers send a chunked body as one chunk.
                None if rest.ends_with(b"0\r\n\r\n") => {
                    let (skipped, size) =
                        httparse::parse_chunk_size(rest).ok().context("a bad chunk")?.unwrap();
                    start + skipped..start + skipped + size as usize
                }
                _ => continue,
            };
            if response.code != Some(expected) {
                bail!("expected {expected}: {}", String::from_utf8_lossy(&self.buffer));
            }
            if let Some(id) = header("mcp-session-id").filter(|_| self.session.is_empty()) {
                self.session = format!("Mcp-Session-Id: {id}\r\n");
            }
            break body;
        };
        Ok(&self.buffer[body])
    }

    async fn ingress(&mut self, queue: &str, text: &str, is_async: bool) -> Result<Answer> {
        let head = format!("/ingress HTTP/1.1\r\nAuthorization: Bearer {}\r\n", self.access.sender);
        let body = format!(r#"{{"text":"{text}","channel":"{queue}","async":{is_async}}}"#);
        parse(self.post(&head, &body, if is_async { 202 } else { 200 }).await?)
    }

    async fn mcp(&mut self, message: &str, expected: u16) -> Result<&[u8]> {
        let Access { agent, mcp, .. } = &self.access;
        let head = format!(
            "{mcp} HTTP/1.1\r\nAuthorization: Bearer {agent}\r\nAccept: application/json, text/event-stream\r\nMCP-Protocol-Version: {REVISION}\r\n{}",
            self.session
        );
        self.post(&head, &format!(r#"{{"jsonrpc":"2.0",{message}}}"#), expected).await
    }

    async fn tool(&mut self, name: &str, arguments: &str) -> Result<Answer> {
        self.calls += 1;
        let call = format!(
            r#""id":{},"method":"tools/call","params":{{"name":"{name}","arguments":{arguments}}}"#,
            self.calls
        );
        Ok(parse::<Rpc>(self.mcp(&call, 200).await?)?.result.answer)
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).with_context(|| String::from_utf8_lossy(body).into_owned())
}

impl Peer for Http {
    async fn connect(plan: &Plan) -> Result<Self> {
        let stream = TcpStream::connect(&plan.address).await?;
        stream.set_nodelay(true)?;
        let access = plan.http.clone().context("no credentials")?;
        Ok(Self {
            stream,
            host: plan.address.clone(),
            access,
            session: String::new(),
            buffer: Vec::with_capacity(8192),
            calls: 0,
        })
    }

    async fn submit(&mut self, queue: &str, text: &str) -> Result<String> {
        Ok(self.ingress(queue, text, true).await?.run_id)
    }

    async fn ask(&mut self, queue: &str, text: &str) -> Result<String> {
        Ok(self.ingress(queue, text, false).await?.reply)
    }

    async fn work(&mut self) -> Result<()> {
        let client = format!(
            r#"{{"protocolVersion":"{REVISION}","capabilities":{{}},"clientInfo":{{"name":"load","version":"1"}}}}"#
        );
        self.mcp(&format!(r#""id":0,"method":"initialize","params":{client}"#), 200).await?;
        self.mcp(r#""method":"notifications/initialized""#, 202).await?;
        loop {
            let Answer { todo: Some(Todo { id, text }), lease_token, .. } =
                self.tool("claim_next", "{}").await?
            else {
                continue;
            };
            let arguments = format!(
                r#"{{"id":"{id}","lease_token":"{lease_token}","reply":"{}"}}"#,
                reply_to(&text)
            );
            ensure!(
                self.tool("complete", &arguments).await?.status == "completed",
                "{id} was not completed"
            );
        }
    }
}
