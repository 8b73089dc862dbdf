// Programs that send one message and print the answer, with nothing to install.

export const LANGUAGES = { curl: 'curl', powershell: 'PowerShell', python: 'Python', node: 'Node' };
export type Language = keyof typeof LANGUAGES;

const VARIABLE = 'SWITCHBOARD_SENDER_TOKEN';

/** With no `token`, each reads it from the environment. Nothing that goes in needs escaping. */
export function snippets(
  url: string,
  text: '/sb ping' | 'Say hello',
  token?: string,
): Record<Language, string> {
  const quotedOr = (fromEnvironment: string) => (token ? `"${token}"` : fromEnvironment);
  return {
    curl: `curl --noproxy '*' ${url} \\
  -H "Authorization: Bearer ${token ?? `$${VARIABLE}`}" \\
  -d '{"text": "${text}"}'`,

    powershell: `$token = ${quotedOr(`$env:${VARIABLE}`)}
$body = @{ text = "${text}" } | ConvertTo-Json
Invoke-RestMethod -Method Post -Uri "${url}" \`
  -Headers @{ Authorization = "Bearer $token" } \`
  -ContentType "application/json; charset=utf-8" -Body $body`,

    python: `import json, ${token ? '' : 'os, '}urllib.request

token = ${quotedOr(`os.environ["${VARIABLE}"]`)}
request = urllib.request.Request(
    "${url}",
    data=json.dumps({"text": "${text}"}).encode(),
    headers={"Authorization": f"Bearer {token}"},
)
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
print(json.load(direct.open(request)))`,

    node: `const token = ${quotedOr(`process.env.${VARIABLE}`)};
fetch("${url}", {
  method: "POST",
  headers: { Authorization: \`Bearer \${token}\` },
  body: JSON.stringify({ text: "${text}" }),
}).then((response) => response.json()).then(console.log);`,
  };
}
