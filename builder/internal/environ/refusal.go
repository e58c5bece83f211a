package environ

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Variables are refused by family and by the kind of thing that they name, so that
// one which a runtime adds later is refused too. The patterns are for upper case.
var (
	wellFormed = text.LazyRegexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// ofToolchain starts with the name of a runtime, a loader, a shell or a package manager.
	ofToolchain = text.LazyRegexp(`^(?:_|PYTHON|PERL|RUBY|BASH|DOTNET|COMPLUS|CORECLR|RUST(?:C|UP|DOC)|OPENSSL|LUA|PHP)|^(?:` +
		`NODE|NPM|NPX|PNPM|YARN|COREPACK|NVM|VOLTA|BUN|DENO|TSX|TS_NODE|ESBUILD|BABEL|DOTENV|V8|` +
		`PIP|PIPX|PIPENV|UV|POETRY|PDM|HATCH|CONDA|MAMBA|PYENV|PYTEST|COVERAGE|SETUPTOOLS|VIRTUAL|ASDF|MISE|DIRENV|` +
		`GEM|BUNDLE|BUNDLER|RBENV|JAVA|JDK|JVM|MAVEN|GRADLE|SBT|CARGO|CGO|COR|MONO|NUGET|ERL|ELIXIR|MIX|JULIA|R|` +
		`LD|DYLD|GLIBC|GCONV|MALLOC|GCC|CMAKE|PKG_CONFIG|GIT|SSH|SSL|SUDO|ZSH|XDG|DOCKER)_`)
	// ofGo has no "_" after the family's name, and so has to be told from words such as GOAL.
	ofGo = text.LazyRegexp(`^(?:GCCGO|GO(?:111MODULE|ARCH|AUTH|BIN|CACHE|COVER|DEBUG|ENV|EXPERIMENT|INSECURE|MOD|NO|OS$|` +
		`PRIVATE|ROOT|SUMDB|TMP|TOOL|VCS|WORK))`)
	// namesCode ends as those do that hold a search path, a program or its switches.
	namesCode = text.LazyRegexp(`(?:PATH|PRELOAD|STARTUP|ASKPASS|PROXY|PAGER|OPTS|^[A-Z]+FLAGS|` +
		`(?:^|_)(?:HOME|OPTIONS|LIBS?|BIN|BINARY|EXE|EXECUTABLE|INTERPRETER|SHELL|EDITOR|COMMAND|CMD|WRAPPER|PLUGINS?|` +
		`MODULES?|RC|CA_BUNDLE|CONFIG_FILE))$`)
	// namesStage is a runtime's name for prod or dev, which only the user's code reads. So is
	// ENV, which no shell reads unless it is interactive.
	namesStage = text.LazyRegexp(`^(?:NODE|BUN|DENO|PYTHON|RUBY|JAVA|PHP|MIX)_ENV$|^DOTNET_ENVIRONMENT$`)

	ofSystem = strings.Fields(`TMPDIR TMP TEMP PWD OLDPWD IFS PS0 PS1 PS2 PS4 SHELLOPTS ZDOTDIR GLOBIGNORE EXECIGNORE
		VISUAL BROWSER LESSOPEN LESSCLOSE CC CXX FC AR LD MAKE MAKEFILES SDKROOT DEVELOPER_DIR HOSTALIASES KUBECONFIG
		COMSPEC PATHEXT SYSTEMROOT WINDIR USERPROFILE HOMEDRIVE APPDATA LOCALAPPDATA PROGRAMDATA`)
)

// Refusal says why a pack cannot set or unset a variable. It is empty if it can.
func Refusal(name string) string {
	upper := strings.ToUpper(name)
	switch {
	case !wellFormed().MatchString(name):
		return `a variable's name has only letters, digits and "_", and starts with no digit`
	case strings.HasPrefix(upper, "PROMPTSCOPE_"), slices.Contains(OfStandIn(), upper):
		return "promptscope sets it for each run"
	case namesStage().MatchString(upper):
		return ""
	case ofToolchain().MatchString(upper), ofGo().MatchString(upper), namesCode().MatchString(upper),
		slices.Contains(ofSystem, upper):
		return "a variable of this kind can load code or redirect a tool, and a pack is data; set it in your shell"
	}
	return ""
}
