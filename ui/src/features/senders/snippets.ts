// Programs that send one message and print the answer, with nothing to install.

export const LANGUAGES = { curl: 'curl', powershell: 'PowerShell', python: 'Python', node: 'Node' };
export type Language = keyof typeof LANGUAGES;

const VARIABLE = 'SWITCHBOARD_SENDER_TOKEN';
const TEXT = 'Say hello';

/** With no `token`, each reads it from the environment. Tokens and URLs hold nothing to escape. */
export function snippets(url: string, token?: string): Record<Language, string> {
  const quotedOr = (fromEnvironment: string) => (token ? `"${token}"` : fromEnvironment);
  return {
    curl: `curl -sS ${url} \\
  -H "Authorization: Bearer ${token ?? `$${VARIABLE}`}" \\
  -d '{"text": "${TEXT}"}'`,

    powershell: `$token = ${quotedOr(`$env:${VARIABLE}`)}
$body = @{ text = "${TEXT}" } | ConvertTo-Json
Invoke-RestMethod -Method Post -Uri "${url}" \`
  -Headers @{ Authorization = "Bearer $token" } \`
  -ContentType "application/json; charset=utf-8" -Body $body`,

    python: `import json, ${token ? '' : 'os, '}urllib.request

token = ${quotedOr(`os.environ["${VARIABLE}"]`)}
request = urllib.request.Request(
    "${url}",
    data=json.dumps({"text": "${TEXT}"}).encode(),
    headers={"Authorization": f"Bearer {token}"},
)
print(json.load(urllib.request.urlopen(request)))`,

    node: `const token = ${quotedOr(`process.env.${VARIABLE}`)};
fetch("${url}", {
  method: "POST",
  headers: { Authorization: \`Bearer \${token}\` },
  body: JSON.stringify({ text: "${TEXT}" }),
}).then((response) => response.json()).then(console.log);`,
  };
}
