package secrets

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhichVariablesHoldSecrets(t *testing.T) {
	for entry, secret := range map[string]string{
		"DB_PASSWORD=maple-Otter-71":                     "maple-Otter-71",
		"PGPASSWORD=maple-Otter-71\n":                    "maple-Otter-71",
		"SMTP_PASS=$tarts-with-a-dollar":                 "$tarts-with-a-dollar",
		"SEARCH_KEY_2=qwhzkvnrplmxtbdg":                  "qwhzkvnrplmxtbdg",
		"npm_config_authToken=20481024":                  "20481024",
		"VAULT_PASSPHRASE=green lamp on hill":            "green lamp on hill",
		"STORE_SECRET=/k3Jd8sLq0Zx7Vb2Nm/p":              "/k3Jd8sLq0Zx7Vb2Nm/p",
		"DATABASE_URL=mysql://app:maple%21Otter@db/shop": "maple!Otter",

		"DB_PASSWORD=a1-b2":                             "",
		"POSTGRES_PASSWORD=postgres":                    "",
		"DATABASE_URL=postgres://app:postgres@db/shop":  "",
		"SSH_KEY=/home/ann/.ssh/id_ed25519":             "",
		"GOOGLE_APPLICATION_CREDENTIALS=keys/shop.json": "",
		`SIGNING_KEY=C:\keys\shop`:                      "",
		"URL_FOR_TOKEN=https://example.com/oauth/token": "",
		"OPENAI_API_KEY=your-api-key":                   "",
		"CACHE_KEY=linux-node-22":                       "",
		"SILENT_TOKEN=NO_REPLY":                         "",
		"MAX_TOKENS=10000000":                           "",
		"MONKEY=curious-george":                         "",
		"PWD=/srv/build-7":                              "",
		"GITHUB_REF=refs/heads/main":                    "",
	} {
		e := readEnvironment([]string{entry})
		if secret == "" {
			assert.Empty(t, e.variables, entry)
			continue
		}
		found := e.find("Use " + secret + " now.")
		require.NotEmpty(t, found, entry)
		assert.Equal(t, [2]int{4, 4 + len(secret)}, [2]int{found[0].Start, found[0].End}, entry)
		assert.True(t, strings.HasPrefix(entry, found[0].Variable+"="), entry)
	}
}

func TestTheEnvironmentsSecretsAreMaskedInEveryForm(t *testing.T) {
	assert.Equal(t, "Mountain7&Otter", Mask("Mountain7&Otter"))
	t.Setenv("SHOP_TOKEN", "Mountain7&Otter")
	for in, want := range map[string]string{
		"a Mountain7&Otter b": "a *************** b",
		"mountain7&otter":     "***************",
		"Mountain7%26Otter":   "*****************",
		`"Mountain7&O"`:       `"***********"`,
		"…tain7&Otter":        "…***********",
		"Mountain bikes":      "Mountain bikes",
	} {
		assert.Equal(t, want, Mask(in))
	}
	found := Find("password: Mountain7&Otter")
	require.Len(t, found, 1)
	assert.Equal(t, "SHOP_TOKEN", found[0].Variable)
	assert.Equal(t, []string{"", " or ", ""}, Split("Mountain7&Otter or Mountain7&Otter"))
	assert.Equal(t, "to open the till", Quotable("Say Mountain7&Otter to open the till"))
}

func TestFieldsThatNameASecret(t *testing.T) {
	for field, want := range map[[2]string]bool{
		{"password", "otter"}: true, {"apiKey", "abc"}: true, {"client-secret", "shh"}: true,
		{"accessToken", "maple-Otter-71"}: true, {"key", "k3Jd8sLq0Zx7Vb2Nm"}: true,
		{"sessionKey", "agent:main:irc"}: false, {"key", "billing-faq"}: false, {"auth", "optional"}: false,
		{"password", ""}: false, {"passwordHint", "my first pet"}: false, {"secretary", "Ann Lee"}: false,
	} {
		assert.Equal(t, want, Named(field[0], field[1]), field)
	}
}
