// Code generated from the Go API of c2a185c. DO NOT EDIT.

package released

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"iter"
	"regexp"
	"time"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	hostinbound "github.com/remoteclaw/promptscope/builder/host/inbound"
	hostreply "github.com/remoteclaw/promptscope/builder/host/reply"
	hostskills "github.com/remoteclaw/promptscope/builder/host/skills"
	hostturn "github.com/remoteclaw/promptscope/builder/host/turn"
	hostworkspace "github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/inbound"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/reply"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/skills"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/builder/turn"
	"github.com/remoteclaw/promptscope/builder/workspace"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/review"
	"github.com/remoteclaw/promptscope/lint/scaffold"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui"
)

// Package builder.
func _() {
	var _ builder.Abilities
	var _ map[builder.Abilities]bool
	var _ *bool = &(&builder.Abilities{Vary: *new(bool)}).Vary
	var _ *bool = &(&builder.Abilities{RenderSections: *new(bool)}).RenderSections
	var _ *bool = &(&builder.Abilities{RunCode: *new(bool)}).RunCode
	var _ *int = &(&builder.Abilities{MaxRuns: *new(int)}).MaxRuns
	var _ **text.File = &(&builder.Abilities{Document: *new(*text.File)}).Document
	var _ *string = &(&builder.Abilities{Label: *new(string)}).Label
	var _ *string = &(&builder.Abilities{Limit: *new(string)}).Limit
	var _ builder.Ban
	var _ map[builder.Ban]bool
	var _ *string = &(&builder.Ban{Text: *new(string)}).Text
	var _ **regexp.Regexp = &(&builder.Ban{Pattern: *new(*regexp.Regexp)}).Pattern
	var _ *string = &(&builder.Ban{Message: *new(string)}).Message
	var _ func() builder.Condition = new(builder.Ban).Condition
	var _ = builder.Ban.Condition
	var _ builder.Budget
	var _ *string = &(&builder.Budget{ID: *new(string)}).ID
	var _ *text.Place = &(&builder.Budget{At: *new(text.Place)}).At
	var _ *builder.Unit = &(&builder.Budget{Unit: *new(builder.Unit)}).Unit
	var _ *int = &(&builder.Budget{Under: *new(int)}).Under
	var _ *builder.Condition = &(&builder.Budget{When: *new(builder.Condition)}).When
	var _ *string = &(&builder.Budget{Section: *new(string)}).Section
	var _ *builder.Coverage = &(&builder.Budget{Of: *new(builder.Coverage)}).Of
	var _ *string = &(&builder.Budget{Encoding: *new(string)}).Encoding
	var _ func(size int) bool = new(builder.Budget).Allows
	var _ = builder.Budget.Allows
	var _ func() string = new(builder.Budget).UnitName
	var _ = builder.Budget.UnitName
	var _ func(p builder.SystemPromptParams) (string, error) = builder.BuildSystemPrompt
	var _ func(name string) (*builder.Pack, error) = builder.Builtin
	var _ func() []string = builder.Builtins
	const _ builder.Unit = builder.Bytes
	var _ func(dir string) error = builder.CanInit
	const _ builder.Unit = builder.Chars
	var _ builder.Condition
	var _ func(v builder.Variant) bool = new(builder.Condition).Holds
	var _ = builder.Condition.Holds
	var _ func() string = new(builder.Condition).String
	var _ = builder.Condition.String
	var _ builder.Counter
	var _ builder.Counter = *new(interface {
		Count(s string) int
		Encoding() string
		Thousandths(s string) int
	})
	var _ interface {
		Count(s string) int
		Encoding() string
		Thousandths(s string) int
	} = *new(builder.Counter)
	var _ builder.Coverage
	var _ func() bool = new(builder.Coverage).HasPrompt
	var _ = builder.Coverage.HasPrompt
	var _ func() bool = new(builder.Coverage).HasTools
	var _ = builder.Coverage.HasTools
	const _ string = builder.FilesParam
	var _ builder.Imports
	var _ *[]*text.File = &(&builder.Imports{Files: *new([]*text.File)}).Files
	var _ *[][2]string = &(&builder.Imports{Unread: *new([][2]string)}).Unread
	const _ string = builder.InboundParam
	var _ func(dir string, name string) error = builder.Init
	var _ func(dir string, manifest string) error = builder.InitWith
	var _ builder.Inputs
	var _ *[]hostworkspace.File = &(&builder.Inputs{Files: *new([]hostworkspace.File)}).Files
	var _ **hostskills.Snapshot = &(&builder.Inputs{Skills: *new(*hostskills.Snapshot)}).Skills
	var _ **hostinbound.Message = &(&builder.Inputs{Message: *new(*hostinbound.Message)}).Message
	var _ *bool = &(&builder.Inputs{FlagsInUserTurn: *new(bool)}).FlagsInUserTurn
	var _ func(name string) bool = builder.IsTemplate
	var _ func(dir string) (*builder.Pack, error) = builder.Load
	var _ func(fsys fs.FS, name string) (*builder.Pack, error) = builder.LoadFS
	const _ string = builder.ManifestName
	const _ string = builder.NotesParam
	const _ builder.Coverage = builder.OfPrompt
	const _ builder.Coverage = builder.OfRequest
	const _ builder.Coverage = builder.OfTools
	var _ builder.Pack
	var _ *string = &(&builder.Pack{Name: *new(string)}).Name
	var _ *string = &(&builder.Pack{Dir: *new(string)}).Dir
	var _ *[]*text.File = &(&builder.Pack{Files: *new([]*text.File)}).Files
	var _ *[]string = &(&builder.Pack{Strays: *new([]string)}).Strays
	var _ *[]builder.Param = &(&builder.Pack{Params: *new([]builder.Param)}).Params
	var _ *[]builder.Toggle = &(&builder.Pack{Toggles: *new([]builder.Toggle)}).Toggles
	var _ *[]builder.Toggle = &(&builder.Pack{Choices: *new([]builder.Toggle)}).Choices
	var _ *[]builder.SectionSpec = &(&builder.Pack{Sections: *new([]builder.SectionSpec)}).Sections
	var _ = new(builder.Pack).Tools
	var _ *[]builder.Budget = &(&builder.Pack{Budgets: *new([]builder.Budget)}).Budgets
	var _ *[]builder.Ban = &(&builder.Pack{Forbidden: *new([]builder.Ban)}).Forbidden
	var _ *[]builder.RuleSetting = &(&builder.Pack{Rules: *new([]builder.RuleSetting)}).Rules
	var _ *[]builder.Waiver = &(&builder.Pack{Waivers: *new([]builder.Waiver)}).Waivers
	var _ *hostreply.Options = &(&builder.Pack{Reply: *new(hostreply.Options)}).Reply
	var _ **hostworkspace.Settings = &(&builder.Pack{Workspace: *new(*hostworkspace.Settings)}).Workspace
	var _ **hostskills.Limits = &(&builder.Pack{SkillLimits: *new(*hostskills.Limits)}).SkillLimits
	var _ *host.Inputs = &(&builder.Pack{Inputs: *new(host.Inputs)}).Inputs
	var _ func(spec *builder.SectionSpec) []builder.SectionSpec = new(builder.Pack).Chunks
	var _ func(v builder.Variant) string = new(builder.Pack).Describe
	var _ = new(builder.Pack).Exposures
	var _ func() bool = new(builder.Pack).Grows
	var _ func(toggle string, option string) (name string, chosen string, ok bool) = new(builder.Pack).HasOption
	var _ func(values any) (*builder.Params, error) = new(builder.Pack).NewParams
	var _ func(toggle string, option string) (name string, chosen string, err error) = new(builder.Pack).Option
	var _ func() []text.Traced = new(builder.Pack).OwnValues
	var _ func(name string) *builder.Param = new(builder.Pack).Param
	var _ func(file *text.File) (*builder.Params, error) = new(builder.Pack).ParseParams
	var _ = new(builder.Pack).SizeDoubts
	var _ func(name string) *builder.Toggle = new(builder.Pack).Toggle
	var _ func(in host.Inputs) *builder.Pack = new(builder.Pack).WithInputs
	var _ func(file *text.File) (*builder.Pack, error) = new(builder.Pack).WithTools
	var _ func(name string, lines ...string) (*builder.Pack, error) = new(builder.Pack).WithValue
	var _ builder.Param
	var _ *string = &(&builder.Param{Name: *new(string)}).Name
	var _ *text.Place = &(&builder.Param{At: *new(text.Place)}).At
	var _ *bool = &(&builder.Param{Required: *new(bool)}).Required
	var _ *bool = &(&builder.Param{Untrusted: *new(bool)}).Untrusted
	var _ *bool = &(&builder.Param{NamesTools: *new(bool)}).NamesTools
	var _ *bool = &(&builder.Param{Secret: *new(bool)}).Secret
	var _ *bool = &(&builder.Param{PerMessage: *new(bool)}).PerMessage
	var _ *bool = &(&builder.Param{Loaded: *new(bool)}).Loaded
	var _ *[]int = &(&builder.Param{Toggles: *new([]int)}).Toggles
	var _ func() bool = new(builder.Param).List
	var _ func() bool = new(builder.Param).Plain
	var _ func() bool = new(builder.Param).Unbounded
	var _ builder.Params
	var _ func(name string) []string = new(builder.Params).Lines
	var _ func() ([]byte, error) = new(builder.Params).MarshalJSON
	var _ builder.Part
	var _ map[builder.Part]bool
	var _ *string = &(&builder.Part{Name: *new(string)}).Name
	var _ *text.Place = &(&builder.Part{At: *new(text.Place)}).At
	var _ *int = &(&builder.Part{Start: *new(int)}).Start
	var _ *int = &(&builder.Part{End: *new(int)}).End
	var _ *int = &(&builder.Part{Raw: *new(int)}).Raw
	var _ *bool = &(&builder.Part{Truncated: *new(bool)}).Truncated
	var _ *string = &(&builder.Part{Reason: *new(string)}).Reason
	const _ string = builder.Plain
	var _ builder.Program
	var _ builder.Program = *new(interface {
		Run(ctx context.Context, params []byte) (*text.File, error)
	})
	var _ interface {
		Run(ctx context.Context, params []byte) (*text.File, error)
	} = *new(builder.Program)
	var _ builder.Prompt
	var _ *string = &(&builder.Prompt{Text: *new(string)}).Text
	var _ *[]builder.Section = &(&builder.Prompt{Sections: *new([]builder.Section)}).Sections
	var _ *[]builder.Tool = &(&builder.Prompt{Tools: *new([]builder.Tool)}).Tools
	var _ *bool = &(&builder.Prompt{Request: *new(bool)}).Request
	var _ func() (notes []string) = new(builder.Prompt).Notes
	var _ builder.ReactionGuidance
	var _ map[builder.ReactionGuidance]bool
	var _ *string = &(&builder.ReactionGuidance{Level: *new(string)}).Level
	var _ *string = &(&builder.ReactionGuidance{Channel: *new(string)}).Channel
	var _ builder.RuleSetting
	var _ map[builder.RuleSetting]bool
	var _ *string = &(&builder.RuleSetting{Rule: *new(string)}).Rule
	var _ *string = &(&builder.RuleSetting{Severity: *new(string)}).Severity
	var _ *text.Place = &(&builder.RuleSetting{At: *new(text.Place)}).At
	var _ builder.Section
	var _ *string = &(&builder.Section{ID: *new(string)}).ID
	var _ *text.Traced = &(&builder.Section{Traced: *new(text.Traced)}).Traced
	var _ *string = &(&builder.Section{Title: *new(string)}).Title
	var _ *int = &(&builder.Section{Offset: *new(int)}).Offset
	var _ **builder.SectionSpec = &(&builder.Section{Spec: *new(*builder.SectionSpec)}).Spec
	var _ *string = &(&builder.Section{Reason: *new(string)}).Reason
	var _ *bool = &(&builder.Section{Missing: *new(bool)}).Missing
	var _ func() bool = new(builder.Section).Included
	var _ = builder.Section.Included
	var _ func(start int, end int) text.Traced = new(builder.Section).Slice
	var _ = builder.Section.Slice
	var _ func(offset int) text.Span = new(builder.Section).SpanAt
	var _ = builder.Section.SpanAt
	var _ func() text.Traced = new(builder.Section).TrimSpace
	var _ = builder.Section.TrimSpace
	var _ builder.SectionSpec
	var _ *string = &(&builder.SectionSpec{ID: *new(string)}).ID
	var _ *text.Place = &(&builder.SectionSpec{At: *new(text.Place)}).At
	var _ *string = &(&builder.SectionSpec{Heading: *new(string)}).Heading
	var _ *bool = &(&builder.SectionSpec{Required: *new(bool)}).Required
	var _ *[]string = &(&builder.SectionSpec{MustContain: *new([]string)}).MustContain
	var _ *string = &(&builder.SectionSpec{Locked: *new(string)}).Locked
	var _ *text.Place = &(&builder.SectionSpec{LockedAt: *new(text.Place)}).LockedAt
	var _ *[]string = &(&builder.SectionSpec{Reads: *new([]string)}).Reads
	var _ *[]string = &(&builder.SectionSpec{Prints: *new([]string)}).Prints
	var _ *[]int = &(&builder.SectionSpec{Toggles: *new([]int)}).Toggles
	var _ *[]int = &(&builder.SectionSpec{Choices: *new([]int)}).Choices
	var _ *[]text.Traced = &(&builder.SectionSpec{Literals: *new([]text.Traced)}).Literals
	const _ string = builder.Separator
	var _ builder.Size
	var _ map[builder.Size]bool
	var _ *int = &(&builder.Size{Bytes: *new(int)}).Bytes
	var _ *int = &(&builder.Size{Chars: *new(int)}).Chars
	var _ *int = &(&builder.Size{UTF16: *new(int)}).UTF16
	var _ *int = &(&builder.Size{Tokens: *new(int)}).Tokens
	var _ func(unit builder.Unit) int = new(builder.Size).In
	var _ = builder.Size.In
	var _ func(t builder.Size) builder.Size = new(builder.Size).Plus
	var _ = builder.Size.Plus
	const _ string = builder.SkillsParam
	var _ builder.Source
	var _ **builder.Pack = &(&builder.Source{Pack: *new(*builder.Pack)}).Pack
	var _ *builder.Variant = &(&builder.Source{Set: *new(builder.Variant)}).Set
	var _ **builder.Params = &(&builder.Source{Params: *new(*builder.Params)}).Params
	var _ **text.File = &(&builder.Source{File: *new(*text.File)}).File
	var _ **builder.Imports = &(&builder.Source{Imports: *new(*builder.Imports)}).Imports
	var _ *bool = &(&builder.Source{Advisory: *new(bool)}).Advisory
	var _ *builder.Program = &(&builder.Source{Program: *new(builder.Program)}).Program
	var _ func() builder.Abilities = new(builder.Source).Can
	var _ = builder.Source.Can
	var _ func(param *builder.Param, v builder.Variant) error = new(builder.Source).CheckParam
	var _ = builder.Source.CheckParam
	var _ func(v builder.Variant) []string = new(builder.Source).Grown
	var _ = builder.Source.Grown
	var _ func(section builder.Section) []builder.Part = new(builder.Source).Parts
	var _ = builder.Source.Parts
	var _ func(v builder.Variant, param *builder.Param, probe string) (builder.Source, error) = new(builder.Source).Probe
	var _ = builder.Source.Probe
	var _ func(v builder.Variant, params []*builder.Param, probe string) (builder.Source, error) = new(builder.Source).ProbeAll
	var _ = builder.Source.ProbeAll
	var _ func(ctx context.Context, v builder.Variant) (*builder.Prompt, error) = new(builder.Source).Prompt
	var _ = builder.Source.Prompt
	var _ func() builder.Source = new(builder.Source).Remembering
	var _ = builder.Source.Remembering
	var _ func(v builder.Variant) (hostreply.Options, error) = new(builder.Source).ReplyOptions
	var _ = builder.Source.ReplyOptions
	var _ func() *program.Runner = new(builder.Source).Runner
	var _ = builder.Source.Runner
	var _ func() []string = new(builder.Source).Secrets
	var _ = builder.Source.Secrets
	var _ func(spec *builder.SectionSpec, v builder.Variant) (builder.Section, error) = new(builder.Source).Section
	var _ = builder.Source.Section
	var _ func() builder.Variant = new(builder.Source).Start
	var _ = builder.Source.Start
	var _ func(v builder.Variant) (*builder.Params, error) = new(builder.Source).Values
	var _ = builder.Source.Values
	var _ builder.SystemPromptParams
	var _ *string = &(&builder.SystemPromptParams{ChannelName: *new(string)}).ChannelName
	var _ *string = &(&builder.SystemPromptParams{UserName: *new(string)}).UserName
	var _ *string = &(&builder.SystemPromptParams{AgentID: *new(string)}).AgentID
	var _ *string = &(&builder.SystemPromptParams{Timezone: *new(string)}).Timezone
	var _ *string = &(&builder.SystemPromptParams{WorkspaceDir: *new(string)}).WorkspaceDir
	var _ *[]string = &(&builder.SystemPromptParams{AuthorizedSenders: *new([]string)}).AuthorizedSenders
	var _ *[]string = &(&builder.SystemPromptParams{MessageToolHints: *new([]string)}).MessageToolHints
	var _ **builder.ReactionGuidance = &(&builder.SystemPromptParams{ReactionGuidance: *new(*builder.ReactionGuidance)}).ReactionGuidance
	var _ builder.Toggle
	var _ *string = &(&builder.Toggle{Name: *new(string)}).Name
	var _ *[]string = &(&builder.Toggle{Options: *new([]string)}).Options
	var _ *text.Place = &(&builder.Toggle{At: *new(text.Place)}).At
	var _ func() bool = new(builder.Toggle).Automatic
	var _ func(option string) bool = new(builder.Toggle).Measurable
	const _ builder.Unit = builder.Tokens
	var _ builder.Tool
	var _ *string = &(&builder.Tool{Name: *new(string)}).Name
	var _ *string = &(&builder.Tool{Definition: *new(string)}).Definition
	var _ *text.Traced = &(&builder.Tool{Description: *new(text.Traced)}).Description
	var _ *text.Place = &(&builder.Tool{At: *new(text.Place)}).At
	var _ func() string = new(builder.Tool).ID
	var _ = builder.Tool.ID
	const _ builder.Unit = builder.UTF16
	var _ builder.Unit
	var _ func() bool = new(builder.Unit).Wide
	var _ = builder.Unit.Wide
	var _ builder.Variant
	var _ func(toggle string, option string) builder.Variant = new(builder.Variant).With
	var _ = builder.Variant.With
	var _ builder.Waiver
	var _ map[builder.Waiver]bool
	var _ *string = &(&builder.Waiver{Rule: *new(string)}).Rule
	var _ *string = &(&builder.Waiver{File: *new(string)}).File
	var _ *int = &(&builder.Waiver{Line: *new(int)}).Line
	var _ *string = &(&builder.Waiver{Match: *new(string)}).Match
	var _ *string = &(&builder.Waiver{Reason: *new(string)}).Reason
	var _ *text.Place = &(&builder.Waiver{At: *new(text.Place)}).At
}

// Package builder/host.
func _() {
	var _ func(param string, printed string) int = host.ChangesFrom
	var _ = host.Complete
	const _ string = host.FilesParam
	const _ string = host.InboundParam
	var _ host.Inputs
	var _ *[]hostworkspace.File = &(&host.Inputs{Files: *new([]hostworkspace.File)}).Files
	var _ **hostskills.Snapshot = &(&host.Inputs{Skills: *new(*hostskills.Snapshot)}).Skills
	var _ **hostinbound.Message = &(&host.Inputs{Message: *new(*hostinbound.Message)}).Message
	var _ *bool = &(&host.Inputs{FlagsInUserTurn: *new(bool)}).FlagsInUserTurn
	var _ func() map[string][]string = host.Keys
	var _ host.Lookup
	var _ host.Manifest
	var _ = new(host.Manifest).Reader
	var _ *fs.FS = &(&host.Manifest{FS: *new(fs.FS)}).FS
	var _ *string = &(&host.Manifest{Dir: *new(string)}).Dir
	var _ = new(host.Manifest).Samples
	var _ = new(host.Manifest).Inside
	var _ = new(host.Manifest).File
	var _ = new(host.Manifest).Declare
	var _ = new(host.Manifest).Bool
	var _ = host.Manifest.Bool
	var _ = new(host.Manifest).Choice
	var _ = host.Manifest.Choice
	var _ = new(host.Manifest).Count
	var _ = host.Manifest.Count
	var _ func(at text.Place, format string, args ...any) = new(host.Manifest).Fail
	var _ = host.Manifest.Fail
	var _ = new(host.Manifest).Fields
	var _ = host.Manifest.Fields
	var _ = new(host.Manifest).Items
	var _ = host.Manifest.Items
	var _ func(err error) = new(host.Manifest).Keep
	var _ = host.Manifest.Keep
	var _ = new(host.Manifest).Mismatch
	var _ = host.Manifest.Mismatch
	var _ = new(host.Manifest).Object
	var _ = host.Manifest.Object
	var _ = new(host.Manifest).Required
	var _ = host.Manifest.Required
	var _ = new(host.Manifest).Scalars
	var _ = host.Manifest.Scalars
	var _ = new(host.Manifest).String
	var _ = host.Manifest.String
	var _ = new(host.Manifest).Strings
	var _ = host.Manifest.Strings
	var _ func(in host.Inputs) (notes []string) = host.Notes
	const _ string = host.NotesParam
	var _ host.Part
	var _ map[host.Part]bool
	var _ *string = &(&host.Part{Name: *new(string)}).Name
	var _ *text.Place = &(&host.Part{At: *new(text.Place)}).At
	var _ *int = &(&host.Part{Start: *new(int)}).Start
	var _ *int = &(&host.Part{End: *new(int)}).End
	var _ *int = &(&host.Part{Raw: *new(int)}).Raw
	var _ *bool = &(&host.Part{Truncated: *new(bool)}).Truncated
	var _ *string = &(&host.Part{Reason: *new(string)}).Reason
	var _ func(in host.Inputs, prints []string, spans []text.Span) []host.Part = host.Parts
	var _ func(in host.Inputs) *hostinbound.Message = host.PlacedMessage
	var _ func(params host.Lookup) string = host.Poll
	var _ = host.ReadSettings
	var _ func(in host.Inputs, with host.Inputs) host.Inputs = host.Replace
	var _ func(settings hostreply.Options, params host.Lookup) hostreply.Options = host.ReplyOptions
	var _ host.Settings
	var _ *hostreply.Options = &(&host.Settings{Reply: *new(hostreply.Options)}).Reply
	var _ **hostworkspace.Settings = &(&host.Settings{Workspace: *new(*hostworkspace.Settings)}).Workspace
	var _ **hostskills.Limits = &(&host.Settings{SkillLimits: *new(*hostskills.Limits)}).SkillLimits
	var _ *host.Inputs = &(&host.Settings{Samples: *new(host.Inputs)}).Samples
	const _ string = host.SkillsParam
	var _ = host.Values
	const _ string = host.WorkspaceParam
}

// Package builder/host/inbound.
func _() {
	var _ func(trusted string) int = hostinbound.FlagsAt
	var _ hostinbound.HistoryEntry
	var _ map[hostinbound.HistoryEntry]bool
	var _ *string = &(&hostinbound.HistoryEntry{Sender: *new(string)}).Sender
	var _ *int64 = &(&hostinbound.HistoryEntry{Timestamp: *new(int64)}).Timestamp
	var _ *string = &(&hostinbound.HistoryEntry{Body: *new(string)}).Body
	var _ hostinbound.Message
	var _ *string = &(&hostinbound.Message{Body: *new(string)}).Body
	var _ *string = &(&hostinbound.Message{ChatType: *new(string)}).ChatType
	var _ *string = &(&hostinbound.Message{Provider: *new(string)}).Provider
	var _ *string = &(&hostinbound.Message{Surface: *new(string)}).Surface
	var _ *string = &(&hostinbound.Message{OriginatingChannel: *new(string)}).OriginatingChannel
	var _ *string = &(&hostinbound.Message{OriginatingTo: *new(string)}).OriginatingTo
	var _ *string = &(&hostinbound.Message{MessageSid: *new(string)}).MessageSid
	var _ *string = &(&hostinbound.Message{MessageSidFull: *new(string)}).MessageSidFull
	var _ *string = &(&hostinbound.Message{ConversationLabel: *new(string)}).ConversationLabel
	var _ *string = &(&hostinbound.Message{GroupSubject: *new(string)}).GroupSubject
	var _ *string = &(&hostinbound.Message{GroupChannel: *new(string)}).GroupChannel
	var _ *string = &(&hostinbound.Message{GroupSpace: *new(string)}).GroupSpace
	var _ *string = &(&hostinbound.Message{ThreadLabel: *new(string)}).ThreadLabel
	var _ *bool = &(&hostinbound.Message{IsForum: *new(bool)}).IsForum
	var _ *bool = &(&hostinbound.Message{WasMentioned: *new(bool)}).WasMentioned
	var _ *string = &(&hostinbound.Message{SenderID: *new(string)}).SenderID
	var _ *string = &(&hostinbound.Message{SenderName: *new(string)}).SenderName
	var _ *string = &(&hostinbound.Message{SenderUsername: *new(string)}).SenderUsername
	var _ *string = &(&hostinbound.Message{SenderTag: *new(string)}).SenderTag
	var _ *string = &(&hostinbound.Message{SenderE164: *new(string)}).SenderE164
	var _ *string = &(&hostinbound.Message{ThreadStarterBody: *new(string)}).ThreadStarterBody
	var _ *string = &(&hostinbound.Message{ReplyToID: *new(string)}).ReplyToID
	var _ *string = &(&hostinbound.Message{ReplyToSender: *new(string)}).ReplyToSender
	var _ *string = &(&hostinbound.Message{ReplyToBody: *new(string)}).ReplyToBody
	var _ *bool = &(&hostinbound.Message{ReplyToIsQuote: *new(bool)}).ReplyToIsQuote
	var _ *string = &(&hostinbound.Message{ForwardedFrom: *new(string)}).ForwardedFrom
	var _ *string = &(&hostinbound.Message{ForwardedFromType: *new(string)}).ForwardedFromType
	var _ *string = &(&hostinbound.Message{ForwardedFromUsername: *new(string)}).ForwardedFromUsername
	var _ *string = &(&hostinbound.Message{ForwardedFromTitle: *new(string)}).ForwardedFromTitle
	var _ *string = &(&hostinbound.Message{ForwardedFromSignature: *new(string)}).ForwardedFromSignature
	var _ *string = &(&hostinbound.Message{ForwardedFromChatType: *new(string)}).ForwardedFromChatType
	var _ *int64 = &(&hostinbound.Message{ForwardedDate: *new(int64)}).ForwardedDate
	var _ *[]hostinbound.HistoryEntry = &(&hostinbound.Message{InboundHistory: *new([]hostinbound.HistoryEntry)}).InboundHistory
	var _ func() string = new(hostinbound.Message).Channel
	var _ func() string = new(hostinbound.Message).Trusted
	var _ func() string = new(hostinbound.Message).UserText
	var _ func() *hostinbound.Message = new(hostinbound.Message).WithFlagsInUserTurn
	var _ func(file *text.File) (*hostinbound.Message, error) = hostinbound.Parse
}

// Package builder/host/reply.
func _() {
	var _ func(prompt string, options hostreply.Options) []hostreply.Fault = hostreply.CheckExamples
	var _ hostreply.Directive
	var _ *string = &(&hostreply.Directive{Name: *new(string)}).Name
	var _ *map[string]string = &(&hostreply.Directive{Fields: *new(map[string]string)}).Fields
	var _ *[]hostreply.Item = &(&hostreply.Directive{Items: *new([]hostreply.Item)}).Items
	var _ hostreply.Fault
	var _ map[hostreply.Fault]bool
	var _ *int = &(&hostreply.Fault{Start: *new(int)}).Start
	var _ *int = &(&hostreply.Fault{End: *new(int)}).End
	var _ *string = &(&hostreply.Fault{Message: *new(string)}).Message
	var _ hostreply.Item
	var _ map[hostreply.Item]bool
	var _ *string = &(&hostreply.Item{Label: *new(string)}).Label
	var _ *string = &(&hostreply.Item{Data: *new(string)}).Data
	var _ *string = &(&hostreply.Item{Action: *new(string)}).Action
	var _ hostreply.Options
	var _ *[]string = &(&hostreply.Options{Tags: *new([]string)}).Tags
	var _ *string = &(&hostreply.Options{SilentToken: *new(string)}).SilentToken
	var _ *string = &(&hostreply.Options{Channel: *new(string)}).Channel
	var _ *bool = &(&hostreply.Options{Heartbeat: *new(bool)}).Heartbeat
	var _ func(answer string, options hostreply.Options) hostreply.Verdict = hostreply.Parse
	var _ hostreply.Verdict
	var _ *bool = &(&hostreply.Verdict{Deliver: *new(bool)}).Deliver
	var _ *string = &(&hostreply.Verdict{Reason: *new(string)}).Reason
	var _ **string = &(&hostreply.Verdict{ReplyTo: *new(*string)}).ReplyTo
	var _ *bool = &(&hostreply.Verdict{AudioAsVoice: *new(bool)}).AudioAsVoice
	var _ *[]string = &(&hostreply.Verdict{Media: *new([]string)}).Media
	var _ *string = &(&hostreply.Verdict{Text: *new(string)}).Text
	var _ *[]hostreply.Directive = &(&hostreply.Verdict{Directives: *new([]hostreply.Directive)}).Directives
	var _ *[]string = &(&hostreply.Verdict{Warnings: *new([]string)}).Warnings
	var _ func() string = new(hostreply.Verdict).String
	var _ = hostreply.Verdict.String
}

// Package builder/host/skills.
func _() {
	var _ func() hostskills.Limits = hostskills.DefaultLimits
	const _ hostskills.Status = hostskills.Disabled
	var _ func(roots []hostskills.Root, limits hostskills.Limits) ([]hostskills.Skill, error) = hostskills.Discover
	const _ hostskills.Status = hostskills.Dropped
	var _ hostskills.Host
	var _ *string = &(&hostskills.Host{OS: *new(string)}).OS
	var _ *[]string = &(&hostskills.Host{Bins: *new([]string)}).Bins
	var _ *[]string = &(&hostskills.Host{Env: *new([]string)}).Env
	var _ *[]string = &(&hostskills.Host{Config: *new([]string)}).Config
	var _ *string = &(&hostskills.Host{Home: *new(string)}).Home
	const _ hostskills.Status = hostskills.Included
	const _ hostskills.Status = hostskills.Ineligible
	const _ hostskills.Status = hostskills.Invalid
	var _ hostskills.Limits
	var _ map[hostskills.Limits]bool
	var _ *int = &(&hostskills.Limits{MaxFileBytes: *new(int)}).MaxFileBytes
	var _ *int = &(&hostskills.Limits{MaxSkills: *new(int)}).MaxSkills
	var _ *int = &(&hostskills.Limits{MaxChars: *new(int)}).MaxChars
	var _ *int = &(&hostskills.Limits{PreambleChars: *new(int)}).PreambleChars
	var _ *int = &(&hostskills.Limits{MaxFolders: *new(int)}).MaxFolders
	var _ func(file *text.File) (hostskills.Host, error) = hostskills.ParseHost
	var _ func(file *text.File) (*hostskills.Snapshot, error) = hostskills.ParseSnapshot
	var _ hostskills.Root
	var _ map[hostskills.Root]bool
	var _ *string = &(&hostskills.Root{Source: *new(string)}).Source
	var _ *fs.FS = &(&hostskills.Root{FS: *new(fs.FS)}).FS
	var _ *string = &(&hostskills.Root{Dir: *new(string)}).Dir
	var _ *string = &(&hostskills.Root{Location: *new(string)}).Location
	var _ func(found []hostskills.Skill, host hostskills.Host, limits hostskills.Limits) *hostskills.Snapshot = hostskills.Select
	const _ hostskills.Status = hostskills.Shadowed
	var _ hostskills.Skill
	var _ *string = &(&hostskills.Skill{Name: *new(string)}).Name
	var _ *string = &(&hostskills.Skill{Description: *new(string)}).Description
	var _ *string = &(&hostskills.Skill{Source: *new(string)}).Source
	var _ *string = &(&hostskills.Skill{File: *new(string)}).File
	var _ *string = &(&hostskills.Skill{Location: *new(string)}).Location
	var _ *hostskills.Status = &(&hostskills.Skill{Status: *new(hostskills.Status)}).Status
	var _ *string = &(&hostskills.Skill{Reason: *new(string)}).Reason
	var _ *string = &(&hostskills.Skill{Warning: *new(string)}).Warning
	var _ *text.Place = &(&hostskills.Skill{At: *new(text.Place)}).At
	var _ func() string = new(hostskills.Skill).Entry
	var _ = hostskills.Skill.Entry
	var _ hostskills.Snapshot
	var _ *text.Traced = &(&hostskills.Snapshot{Block: *new(text.Traced)}).Block
	var _ *[]hostskills.Skill = &(&hostskills.Snapshot{Skills: *new([]hostskills.Skill)}).Skills
	var _ func() ([]byte, error) = new(hostskills.Snapshot).MarshalJSON
	var _ func() []string = hostskills.Sources
	var _ hostskills.Status
	var _ func(found []hostskills.Skill) hostskills.Host = hostskills.ThisMachine
}

// Package builder/host/turn.
func _() {
	var _ func(s string) string = hostturn.Mark
	var _ hostturn.Message
	var _ *string = &(&hostturn.Message{Role: *new(string)}).Role
	var _ *string = &(&hostturn.Message{Content: *new(string)}).Content
	var _ *json.RawMessage = &(&hostturn.Message{ToolCalls: *new(json.RawMessage)}).ToolCalls
	var _ *string = &(&hostturn.Message{ToolCallID: *new(string)}).ToolCallID
	var _ func(file *text.File) ([]hostturn.Message, error) = hostturn.ParseHistory
	var _ hostturn.Part
	var _ map[hostturn.Part]bool
	var _ *string = &(&hostturn.Part{Name: *new(string)}).Name
	var _ *int = &(&hostturn.Part{Tokens: *new(int)}).Tokens
	var _ func(request hostturn.Request, count func(string) int) (hostturn.Turn, error) = hostturn.Plan
	var _ hostturn.Request
	var _ *string = &(&hostturn.Request{System: *new(string)}).System
	var _ *[]builder.Tool = &(&hostturn.Request{Tools: *new([]builder.Tool)}).Tools
	var _ *[]hostturn.Message = &(&hostturn.Request{History: *new([]hostturn.Message)}).History
	var _ *string = &(&hostturn.Request{Message: *new(string)}).Message
	var _ *int = &(&hostturn.Request{Window: *new(int)}).Window
	var _ *int = &(&hostturn.Request{Reserve: *new(int)}).Reserve
	var _ *func(dropped []hostturn.Message) (string, error) = &(&hostturn.Request{Summarize: *new(func(dropped []hostturn.Message) (string, error))}).Summarize
	var _ hostturn.ToolSize
	var _ map[hostturn.ToolSize]bool
	var _ *string = &(&hostturn.ToolSize{Name: *new(string)}).Name
	var _ *int = &(&hostturn.ToolSize{Chars: *new(int)}).Chars
	var _ *int = &(&hostturn.ToolSize{Tokens: *new(int)}).Tokens
	var _ hostturn.Turn
	var _ *string = &(&hostturn.Turn{System: *new(string)}).System
	var _ *[]hostturn.Message = &(&hostturn.Turn{Messages: *new([]hostturn.Message)}).Messages
	var _ *int = &(&hostturn.Turn{Tokens: *new(int)}).Tokens
	var _ *int = &(&hostturn.Turn{Dropped: *new(int)}).Dropped
	var _ *int = &(&hostturn.Turn{Window: *new(int)}).Window
	var _ *int = &(&hostturn.Turn{Reserve: *new(int)}).Reserve
	var _ *bool = &(&hostturn.Turn{Fits: *new(bool)}).Fits
	var _ *[]hostturn.Part = &(&hostturn.Turn{Parts: *new([]hostturn.Part)}).Parts
	var _ *[]string = &(&hostturn.Turn{Warnings: *new([]string)}).Warnings
	var _ *[]hostturn.ToolSize = &(&hostturn.Turn{Tools: *new([]hostturn.ToolSize)}).Tools
	var _ func() int = new(hostturn.Turn).Room
	var _ = hostturn.Turn.Room
}

// Package builder/host/workspace.
func _() {
	var _ hostworkspace.Cut
	var _ map[hostworkspace.Cut]bool
	var _ *int = &(&hostworkspace.Cut{Start: *new(int)}).Start
	var _ *int = &(&hostworkspace.Cut{End: *new(int)}).End
	var _ *int = &(&hostworkspace.Cut{Size: *new(int)}).Size
	var _ *bool = &(&hostworkspace.Cut{ByTotal: *new(bool)}).ByTotal
	var _ *int = &(&hostworkspace.Cut{Limit: *new(int)}).Limit
	var _ func() hostworkspace.Settings = hostworkspace.DefaultSettings
	var _ hostworkspace.File
	var _ *string = &(&hostworkspace.File{Name: *new(string)}).Name
	var _ **text.File = &(&hostworkspace.File{Source: *new(*text.File)}).Source
	var _ *bool = &(&hostworkspace.File{Missing: *new(bool)}).Missing
	var _ *string = &(&hostworkspace.File{Refusal: *new(string)}).Refusal
	var _ *bool = &(&hostworkspace.File{Notes: *new(bool)}).Notes
	var _ *int = &(&hostworkspace.File{Raw: *new(int)}).Raw
	var _ *text.Traced = &(&hostworkspace.File{Injected: *new(text.Traced)}).Injected
	var _ **hostworkspace.Cut = &(&hostworkspace.File{Cut: *new(*hostworkspace.Cut)}).Cut
	var _ func(files []hostworkspace.File, settings hostworkspace.Settings) []hostworkspace.File = hostworkspace.Fit
	var _ func(fsys fs.FS, dir string, settings hostworkspace.Settings) ([]hostworkspace.File, error) = hostworkspace.Load
	var _ func(fsys fs.FS, dir string, settings hostworkspace.Settings) ([]hostworkspace.File, error) = hostworkspace.LoadSample
	var _ hostworkspace.Settings
	var _ *[]string = &(&hostworkspace.Settings{Files: *new([]string)}).Files
	var _ *[]string = &(&hostworkspace.Settings{Optional: *new([]string)}).Optional
	var _ *string = &(&hostworkspace.Settings{Notes: *new(string)}).Notes
	var _ *string = &(&hostworkspace.Settings{NotesUnless: *new(string)}).NotesUnless
	var _ *int = &(&hostworkspace.Settings{MaxFileChars: *new(int)}).MaxFileChars
	var _ *int = &(&hostworkspace.Settings{MaxTotalChars: *new(int)}).MaxTotalChars
	var _ *map[string]int = &(&hostworkspace.Settings{FileChars: *new(map[string]int)}).FileChars
	var _ *int = &(&hostworkspace.Settings{HeadPercent: *new(int)}).HeadPercent
	var _ *int = &(&hostworkspace.Settings{TailPercent: *new(int)}).TailPercent
	var _ func() (head int, tail int) = new(hostworkspace.Settings).Kept
	var _ = hostworkspace.Settings.Kept
}

// Package builder/inbound.
func _() {
	var _ inbound.HistoryEntry
	var _ map[inbound.HistoryEntry]bool
	var _ *string = &(&inbound.HistoryEntry{Sender: *new(string)}).Sender
	var _ *int64 = &(&inbound.HistoryEntry{Timestamp: *new(int64)}).Timestamp
	var _ *string = &(&inbound.HistoryEntry{Body: *new(string)}).Body
	var _ inbound.Message
	var _ *string = &(&inbound.Message{Body: *new(string)}).Body
	var _ *string = &(&inbound.Message{ChatType: *new(string)}).ChatType
	var _ *string = &(&inbound.Message{Provider: *new(string)}).Provider
	var _ *string = &(&inbound.Message{Surface: *new(string)}).Surface
	var _ *string = &(&inbound.Message{OriginatingChannel: *new(string)}).OriginatingChannel
	var _ *string = &(&inbound.Message{OriginatingTo: *new(string)}).OriginatingTo
	var _ *string = &(&inbound.Message{MessageSid: *new(string)}).MessageSid
	var _ *string = &(&inbound.Message{MessageSidFull: *new(string)}).MessageSidFull
	var _ *string = &(&inbound.Message{ConversationLabel: *new(string)}).ConversationLabel
	var _ *string = &(&inbound.Message{GroupSubject: *new(string)}).GroupSubject
	var _ *string = &(&inbound.Message{GroupChannel: *new(string)}).GroupChannel
	var _ *string = &(&inbound.Message{GroupSpace: *new(string)}).GroupSpace
	var _ *string = &(&inbound.Message{ThreadLabel: *new(string)}).ThreadLabel
	var _ *bool = &(&inbound.Message{IsForum: *new(bool)}).IsForum
	var _ *bool = &(&inbound.Message{WasMentioned: *new(bool)}).WasMentioned
	var _ *string = &(&inbound.Message{SenderID: *new(string)}).SenderID
	var _ *string = &(&inbound.Message{SenderName: *new(string)}).SenderName
	var _ *string = &(&inbound.Message{SenderUsername: *new(string)}).SenderUsername
	var _ *string = &(&inbound.Message{SenderTag: *new(string)}).SenderTag
	var _ *string = &(&inbound.Message{SenderE164: *new(string)}).SenderE164
	var _ *string = &(&inbound.Message{ThreadStarterBody: *new(string)}).ThreadStarterBody
	var _ *string = &(&inbound.Message{ReplyToID: *new(string)}).ReplyToID
	var _ *string = &(&inbound.Message{ReplyToSender: *new(string)}).ReplyToSender
	var _ *string = &(&inbound.Message{ReplyToBody: *new(string)}).ReplyToBody
	var _ *bool = &(&inbound.Message{ReplyToIsQuote: *new(bool)}).ReplyToIsQuote
	var _ *string = &(&inbound.Message{ForwardedFrom: *new(string)}).ForwardedFrom
	var _ *string = &(&inbound.Message{ForwardedFromType: *new(string)}).ForwardedFromType
	var _ *string = &(&inbound.Message{ForwardedFromUsername: *new(string)}).ForwardedFromUsername
	var _ *string = &(&inbound.Message{ForwardedFromTitle: *new(string)}).ForwardedFromTitle
	var _ *string = &(&inbound.Message{ForwardedFromSignature: *new(string)}).ForwardedFromSignature
	var _ *string = &(&inbound.Message{ForwardedFromChatType: *new(string)}).ForwardedFromChatType
	var _ *int64 = &(&inbound.Message{ForwardedDate: *new(int64)}).ForwardedDate
	var _ *[]hostinbound.HistoryEntry = &(&inbound.Message{InboundHistory: *new([]hostinbound.HistoryEntry)}).InboundHistory
	var _ func() string = new(inbound.Message).Channel
	var _ func() string = new(inbound.Message).Trusted
	var _ func() string = new(inbound.Message).UserText
	var _ func() *hostinbound.Message = new(inbound.Message).WithFlagsInUserTurn
	var _ func(file *text.File) (*inbound.Message, error) = inbound.Parse
}

// Package builder/program.
func _() {
	var _ func(ctx context.Context, label string) context.Context = program.Labelled
	var _ func(file string, name string, timeout time.Duration) (*program.Runner, error) = program.NewBuilder
	var _ func(command string, timeout time.Duration) *program.Runner = program.NewRunner
	var _ func(command string, timeout time.Duration) *program.Runner = program.NewWorker
	var _ program.Runner
	var _ *string = &(&program.Runner{Dir: *new(string)}).Dir
	var _ *[]string = &(&program.Runner{Watch: *new([]string)}).Watch
	var _ *[]string = &(&program.Runner{Params: *new([]string)}).Params
	var _ func() *program.Runner = new(program.Runner).Afresh
	var _ func() = new(program.Runner).Close
	var _ func() error = new(program.Runner).Finish
	var _ func() string = new(program.Runner).Flag
	var _ func() []string = new(program.Runner).Imports
	var _ func() bool = new(program.Runner).Persistent
	var _ func(ctx context.Context, params []byte) (*text.File, error) = new(program.Runner).Run
	var _ func() <-chan error = new(program.Runner).Spoiled
	var _ func(output string, values []text.Span) []text.Span = new(program.Runner).Trace
	var _ func(ctx context.Context, command string, input []byte, timeout time.Duration) (*text.File, error) = program.Shell
	var _ func(ctx context.Context) context.Context = program.Urgent
}

// Package builder/project.
func _() {
	var _ func(ctx context.Context, source builder.Source, reopen func(*builder.Pack) (builder.Source, error)) (builder.Source, error) = project.AtHead
	var _ project.Baseline
	var _ *[]builder.Source = &(&project.Baseline{Sources: *new([]builder.Source)}).Sources
	var _ *[]string = &(&project.Baseline{Notes: *new([]string)}).Notes
	var _ func(ctx context.Context, dir string, revision string) (fs.FS, error) = project.Committed
	var _ func(args []string) (project.Found, error) = project.Expand
	var _ func(source builder.Source) builder.Source = project.FollowMessage
	var _ project.Found
	var _ *[]string = &(&project.Found{Files: *new([]string)}).Files
	var _ *int = &(&project.Found{LeftOut: *new(int)}).LeftOut
	var _ func(name string) string = project.Literal
	var _ func(ctx context.Context, pack *builder.Pack, revision string) (*builder.Pack, error) = project.PackAt
	var _ project.Project
	var _ *string = &(&project.Project{Pack: *new(string)}).Pack
	var _ *string = &(&project.Project{Params: *new(string)}).Params
	var _ *string = &(&project.Project{Builder: *new(string)}).Builder
	var _ *string = &(&project.Project{Worker: *new(string)}).Worker
	var _ *string = &(&project.Project{Exec: *new(string)}).Exec
	var _ *[]string = &(&project.Project{Sets: *new([]string)}).Sets
	var _ *[]string = &(&project.Project{Values: *new([]string)}).Values
	var _ *time.Duration = &(&project.Project{Timeout: *new(time.Duration)}).Timeout
	var _ *string = &(&project.Project{File: *new(string)}).File
	var _ *[]string = &(&project.Project{Watch: *new([]string)}).Watch
	var _ *[]string = &(&project.Project{Tools: *new([]string)}).Tools
	var _ **project.Stdin = &(&project.Project{Stdin: *new(*project.Stdin)}).Stdin
	var _ *bool = &(&project.Project{Gating: *new(bool)}).Gating
	var _ *string = &(&project.Project{Workspace: *new(string)}).Workspace
	var _ *string = &(&project.Project{Host: *new(string)}).Host
	var _ *string = &(&project.Project{Snapshot: *new(string)}).Snapshot
	var _ *string = &(&project.Project{Message: *new(string)}).Message
	var _ *[]string = &(&project.Project{Skills: *new([]string)}).Skills
	var _ *string = &(&project.Project{History: *new(string)}).History
	var _ *int = &(&project.Project{Window: *new(int)}).Window
	var _ *int = &(&project.Project{Reserve: *new(int)}).Reserve
	var _ *bool = &(&project.Project{Heartbeat: *new(bool)}).Heartbeat
	var _ *int = &(&project.Project{LeftOut: *new(int)}).LeftOut
	var _ func(ctx context.Context, base string, current ...builder.Source) (b project.Baseline, err error) = new(project.Project).Base
	var _ func() string = new(project.Project).BuilderFlag
	var _ func() = new(project.Project).Close
	var _ func(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string = new(project.Project).Command
	var _ func() (err error) = new(project.Project).Finish
	var _ func() bool = new(project.Project).HasBuilder
	var _ func(ctx context.Context, source builder.Source) (builder.Source, error) = new(project.Project).Head
	var _ func() (*builder.Pack, error) = new(project.Project).LoadPack
	var _ func(limits hostskills.Limits) (*hostskills.Snapshot, error) = new(project.Project).LoadSkills
	var _ func() (manifest string, fixedBools []string, err error) = new(project.Project).ManifestFromSample
	var _ func() (builder.Source, error) = new(project.Project).Open
	var _ func(args []string) ([]builder.Source, error) = new(project.Project).OpenAll
	var _ func(pack *builder.Pack) (source builder.Source, err error) = new(project.Project).OpenWith
	var _ func(pack *builder.Pack) (builder.Source, error) = new(project.Project).Reopen
	var _ func(args []string) ([]string, error) = new(project.Project).TakePack
	var _ func(source builder.Source) (request hostturn.Request, err error) = new(project.Project).Turn
	var _ func(source builder.Source) (files []string, globs []string) = new(project.Project).Watched
	var _ func(s string) string = project.Quote
	var _ project.Stdin
	var _ *io.Reader = &(&project.Stdin{Stream: *new(io.Reader)}).Stream
	var _ func(path string) (name string, data []byte, err error) = new(project.Stdin).ReadBytes
	var _ func(path string) (*text.File, error) = new(project.Stdin).ReadText
	var _ func(s string) string = project.YAMLString
}

// Package builder/reply.
func _() {
	var _ func(prompt string, options reply.Options) []reply.Fault = reply.CheckExamples
	var _ reply.Directive
	var _ *string = &(&reply.Directive{Name: *new(string)}).Name
	var _ *map[string]string = &(&reply.Directive{Fields: *new(map[string]string)}).Fields
	var _ *[]hostreply.Item = &(&reply.Directive{Items: *new([]hostreply.Item)}).Items
	var _ reply.Fault
	var _ map[reply.Fault]bool
	var _ *int = &(&reply.Fault{Start: *new(int)}).Start
	var _ *int = &(&reply.Fault{End: *new(int)}).End
	var _ *string = &(&reply.Fault{Message: *new(string)}).Message
	var _ reply.Item
	var _ map[reply.Item]bool
	var _ *string = &(&reply.Item{Label: *new(string)}).Label
	var _ *string = &(&reply.Item{Data: *new(string)}).Data
	var _ *string = &(&reply.Item{Action: *new(string)}).Action
	var _ reply.Options
	var _ *[]string = &(&reply.Options{Tags: *new([]string)}).Tags
	var _ *string = &(&reply.Options{SilentToken: *new(string)}).SilentToken
	var _ *string = &(&reply.Options{Channel: *new(string)}).Channel
	var _ *bool = &(&reply.Options{Heartbeat: *new(bool)}).Heartbeat
	var _ func(answer string, options reply.Options) reply.Verdict = reply.Parse
	var _ reply.Verdict
	var _ *bool = &(&reply.Verdict{Deliver: *new(bool)}).Deliver
	var _ *string = &(&reply.Verdict{Reason: *new(string)}).Reason
	var _ **string = &(&reply.Verdict{ReplyTo: *new(*string)}).ReplyTo
	var _ *bool = &(&reply.Verdict{AudioAsVoice: *new(bool)}).AudioAsVoice
	var _ *[]string = &(&reply.Verdict{Media: *new([]string)}).Media
	var _ *string = &(&reply.Verdict{Text: *new(string)}).Text
	var _ *[]hostreply.Directive = &(&reply.Verdict{Directives: *new([]hostreply.Directive)}).Directives
	var _ *[]string = &(&reply.Verdict{Warnings: *new([]string)}).Warnings
	var _ func() string = new(reply.Verdict).String
	var _ = reply.Verdict.String
}

// Package builder/secrets.
func _() {
	var _ func(s string) []secrets.Secret = secrets.Find
	var _ func(s string, known ...string) string = secrets.Mask
	var _ func(line string) bool = secrets.MayContinue
	var _ secrets.Secret
	var _ map[secrets.Secret]bool
	var _ *string = &(&secrets.Secret{Kind: *new(string)}).Kind
	var _ *int = &(&secrets.Secret{Label: *new(int)}).Label
	var _ *int = &(&secrets.Secret{Start: *new(int)}).Start
	var _ *int = &(&secrets.Secret{End: *new(int)}).End
	var _ *bool = &(&secrets.Secret{Tentative: *new(bool)}).Tentative
}

// Package builder/skills.
func _() {
	var _ func() skills.Limits = skills.DefaultLimits
	const _ hostskills.Status = skills.Disabled
	var _ func(roots []skills.Root, limits skills.Limits) ([]skills.Skill, error) = skills.Discover
	const _ hostskills.Status = skills.Dropped
	var _ skills.Host
	var _ *string = &(&skills.Host{OS: *new(string)}).OS
	var _ *[]string = &(&skills.Host{Bins: *new([]string)}).Bins
	var _ *[]string = &(&skills.Host{Env: *new([]string)}).Env
	var _ *[]string = &(&skills.Host{Config: *new([]string)}).Config
	var _ *string = &(&skills.Host{Home: *new(string)}).Home
	const _ hostskills.Status = skills.Included
	const _ hostskills.Status = skills.Ineligible
	const _ hostskills.Status = skills.Invalid
	var _ skills.Limits
	var _ map[skills.Limits]bool
	var _ *int = &(&skills.Limits{MaxFileBytes: *new(int)}).MaxFileBytes
	var _ *int = &(&skills.Limits{MaxSkills: *new(int)}).MaxSkills
	var _ *int = &(&skills.Limits{MaxChars: *new(int)}).MaxChars
	var _ *int = &(&skills.Limits{PreambleChars: *new(int)}).PreambleChars
	var _ *int = &(&skills.Limits{MaxFolders: *new(int)}).MaxFolders
	var _ func(file *text.File) (skills.Host, error) = skills.ParseHost
	var _ func(file *text.File) (*skills.Snapshot, error) = skills.ParseSnapshot
	var _ skills.Root
	var _ map[skills.Root]bool
	var _ *string = &(&skills.Root{Source: *new(string)}).Source
	var _ *fs.FS = &(&skills.Root{FS: *new(fs.FS)}).FS
	var _ *string = &(&skills.Root{Dir: *new(string)}).Dir
	var _ *string = &(&skills.Root{Location: *new(string)}).Location
	var _ func(found []skills.Skill, host skills.Host, limits skills.Limits) *skills.Snapshot = skills.Select
	const _ hostskills.Status = skills.Shadowed
	var _ skills.Skill
	var _ *string = &(&skills.Skill{Name: *new(string)}).Name
	var _ *string = &(&skills.Skill{Description: *new(string)}).Description
	var _ *string = &(&skills.Skill{Source: *new(string)}).Source
	var _ *string = &(&skills.Skill{File: *new(string)}).File
	var _ *string = &(&skills.Skill{Location: *new(string)}).Location
	var _ *hostskills.Status = &(&skills.Skill{Status: *new(hostskills.Status)}).Status
	var _ *string = &(&skills.Skill{Reason: *new(string)}).Reason
	var _ *string = &(&skills.Skill{Warning: *new(string)}).Warning
	var _ *text.Place = &(&skills.Skill{At: *new(text.Place)}).At
	var _ func() string = new(skills.Skill).Entry
	var _ = skills.Skill.Entry
	var _ skills.Snapshot
	var _ *text.Traced = &(&skills.Snapshot{Block: *new(text.Traced)}).Block
	var _ *[]hostskills.Skill = &(&skills.Snapshot{Skills: *new([]hostskills.Skill)}).Skills
	var _ func() ([]byte, error) = new(skills.Snapshot).MarshalJSON
	var _ func() []string = skills.Sources
	var _ skills.Status
	var _ func(found []skills.Skill) skills.Host = skills.ThisMachine
}

// Package builder/text.
func _() {
	var _ func(s string) int = text.Chars
	var _ func(name string, data []byte) (*text.File, error) = text.Decode
	var _ func(name string, data []byte) (string, error) = text.DecodeRaw
	var _ error = text.ErrTooLarge
	var _ text.Error
	var _ map[text.Error]bool
	var _ *text.Place = &(&text.Error{At: *new(text.Place)}).At
	var _ *string = &(&text.Error{Cause: *new(string)}).Cause
	var _ func() string = new(text.Error).Error
	var _ text.Fence
	var _ map[text.Fence]bool
	var _ *int = &(&text.Fence{Start: *new(int)}).Start
	var _ *int = &(&text.Fence{End: *new(int)}).End
	var _ *bool = &(&text.Fence{Closed: *new(bool)}).Closed
	var _ text.File
	var _ *string = &(&text.File{Name: *new(string)}).Name
	var _ *string = &(&text.File{Text: *new(string)}).Text
	var _ *bool = &(&text.File{BOM: *new(bool)}).BOM
	var _ *bool = &(&text.File{Private: *new(bool)}).Private
	var _ func(offset int) text.Place = new(text.File).At
	var _ func(line int) text.Place = new(text.File).AtLine
	var _ func() string = new(text.File).Content
	var _ func(start int, end int) text.Traced = new(text.File).Excerpt
	var _ func(s string) (start int, end int, meant string) = text.FindMojibake
	var _ func(s string) (closing int, body int) = text.FrontMatter
	var _ func(s string, limit int, size func(string) int) string = text.Head
	var _ text.Heading
	var _ map[text.Heading]bool
	var _ *int = &(&text.Heading{Start: *new(int)}).Start
	var _ *int = &(&text.Heading{End: *new(int)}).End
	var _ *int = &(&text.Heading{Level: *new(int)}).Level
	var _ *string = &(&text.Heading{Title: *new(string)}).Title
	var _ func(s string) string = text.Inline
	var _ func(r rune) bool = text.Invisible
	var _ func(value any) (string, error) = text.JSON
	var _ func(r rune) bool = text.Joiner
	var _ text.Line
	var _ map[text.Line]bool
	var _ *int = &(&text.Line{Start: *new(int)}).Start
	var _ *string = &(&text.Line{Text: *new(string)}).Text
	var _ *bool = &(&text.Line{Fenced: *new(bool)}).Fenced
	var _ func() bool = new(text.Line).Blank
	var _ = text.Line.Blank
	var _ func() int = new(text.Line).End
	var _ = text.Line.End
	var _ func(s string) iter.Seq[text.Line] = text.Lines
	var _ func(names []string) string = text.List
	var _ text.Markdown
	var _ *[]text.Heading = &(&text.Markdown{Headings: *new([]text.Heading)}).Headings
	var _ *[]text.Fence = &(&text.Markdown{Fences: *new([]text.Fence)}).Fences
	var _ func(offset int) *text.Heading = new(text.Markdown).HeadingAt
	var _ func() iter.Seq[text.Line] = new(text.Markdown).Lines
	var _ func() iter.Seq2[int, int] = new(text.Markdown).Paragraphs
	var _ func() string = new(text.Markdown).Prose
	var _ func() iter.Seq[text.Line] = new(text.Markdown).ProseLines
	var _ func() (tags []text.Tag) = new(text.Markdown).Tags
	const _ int = text.MaxSize
	var _ func(name string, candidates []string) (nearest string, distance int) = text.Nearest
	var _ func(n int) string = text.Number
	var _ func(s string, word string) iter.Seq2[int, int] = text.Occurrences
	var _ func(name string) bool = text.OnDisk
	var _ func(s string) iter.Seq2[int, int] = text.Paragraphs
	var _ text.Place
	var _ map[text.Place]bool
	var _ **text.File = &(&text.Place{File: *new(*text.File)}).File
	var _ *int = &(&text.Place{Offset: *new(int)}).Offset
	var _ func() int = new(text.Place).Column
	var _ = text.Place.Column
	var _ func(format string, args ...any) error = new(text.Place).Errorf
	var _ = text.Place.Errorf
	var _ func() int = new(text.Place).Line
	var _ = text.Place.Line
	var _ func() (start int, end int) = new(text.Place).LineBounds
	var _ = text.Place.LineBounds
	var _ func() string = new(text.Place).String
	var _ = text.Place.String
	var _ func(n int, noun string) string = text.Plural
	var _ func(name string, r io.Reader) ([]byte, error) = text.ReadAll
	var _ func(path string) ([]byte, error) = text.ReadBytes
	var _ func(fsys fs.FS, path string, name string, limit int) (*text.File, error) = text.ReadFS
	var _ func(s string) *text.Markdown = text.ReadMarkdown
	var _ func(path string) string = text.Relative
	var _ func(n int) string = text.Signed
	var _ text.Span
	var _ map[text.Span]bool
	var _ *int = &(&text.Span{Start: *new(int)}).Start
	var _ *int = &(&text.Span{End: *new(int)}).End
	var _ *text.Place = &(&text.Span{From: *new(text.Place)}).From
	var _ *bool = &(&text.Span{Copied: *new(bool)}).Copied
	var _ *string = &(&text.Span{Param: *new(string)}).Param
	var _ *text.Place = &(&text.Span{PrintedAt: *new(text.Place)}).PrintedAt
	var _ text.Tag
	var _ map[text.Tag]bool
	var _ *int = &(&text.Tag{Start: *new(int)}).Start
	var _ *int = &(&text.Tag{End: *new(int)}).End
	var _ *string = &(&text.Tag{Name: *new(string)}).Name
	var _ *bool = &(&text.Tag{Closes: *new(bool)}).Closes
	var _ *bool = &(&text.Tag{StartsLine: *new(bool)}).StartsLine
	var _ *bool = &(&text.Tag{EndsLine: *new(bool)}).EndsLine
	var _ text.Traced
	var _ *string = &(&text.Traced{Text: *new(string)}).Text
	var _ *[]text.Span = &(&text.Traced{Spans: *new([]text.Span)}).Spans
	var _ func(start int, end int) text.Traced = new(text.Traced).Slice
	var _ = text.Traced.Slice
	var _ func(offset int) text.Span = new(text.Traced).SpanAt
	var _ = text.Traced.SpanAt
	var _ func() text.Traced = new(text.Traced).TrimSpace
	var _ = text.Traced.TrimSpace
	var _ func(s string) int = text.UTF16
	var _ func(what string, name string, valid []string) string = text.Unknown
	var _ func(s string) string = text.Visible
	var _ text.Writer
	var _ func(t text.Traced) = new(text.Writer).Add
	var _ func(s string, from text.Place) = new(text.Writer).AddFrom
	var _ func(bytes int, spans int) = new(text.Writer).Grow
	var _ func() int = new(text.Writer).Len
	var _ func() text.Traced = new(text.Writer).Traced
}

// Package builder/tokens.
func _() {
	var _ tokens.Counter
	var _ func(s string) int = new(tokens.Counter).Count
	var _ func() string = new(tokens.Counter).Encoding
	var _ func(s string) int = new(tokens.Counter).Thousandths
	var _ func() []string = tokens.Encodings
	var _ func(s string) (head int, tail int, ok bool) = tokens.Ends
	var _ func(encoding string) bool = tokens.Estimated
	var _ func(n int, estimated bool) string = tokens.Figure
	var _ func(name string) (*tokens.Counter, error) = tokens.New
}

// Package builder/turn.
func _() {
	var _ func(s string) string = turn.Mark
	var _ turn.Message
	var _ *string = &(&turn.Message{Role: *new(string)}).Role
	var _ *string = &(&turn.Message{Content: *new(string)}).Content
	var _ *json.RawMessage = &(&turn.Message{ToolCalls: *new(json.RawMessage)}).ToolCalls
	var _ *string = &(&turn.Message{ToolCallID: *new(string)}).ToolCallID
	var _ func(file *text.File) ([]turn.Message, error) = turn.ParseHistory
	var _ turn.Part
	var _ map[turn.Part]bool
	var _ *string = &(&turn.Part{Name: *new(string)}).Name
	var _ *int = &(&turn.Part{Tokens: *new(int)}).Tokens
	var _ func(request turn.Request, count func(string) int) (turn.Turn, error) = turn.Plan
	var _ turn.Request
	var _ *string = &(&turn.Request{System: *new(string)}).System
	var _ *[]builder.Tool = &(&turn.Request{Tools: *new([]builder.Tool)}).Tools
	var _ *[]hostturn.Message = &(&turn.Request{History: *new([]hostturn.Message)}).History
	var _ *string = &(&turn.Request{Message: *new(string)}).Message
	var _ *int = &(&turn.Request{Window: *new(int)}).Window
	var _ *int = &(&turn.Request{Reserve: *new(int)}).Reserve
	var _ *func(dropped []hostturn.Message) (string, error) = &(&turn.Request{Summarize: *new(func(dropped []hostturn.Message) (string, error))}).Summarize
	var _ turn.Turn
	var _ *string = &(&turn.Turn{System: *new(string)}).System
	var _ *[]hostturn.Message = &(&turn.Turn{Messages: *new([]hostturn.Message)}).Messages
	var _ *int = &(&turn.Turn{Tokens: *new(int)}).Tokens
	var _ *int = &(&turn.Turn{Dropped: *new(int)}).Dropped
	var _ *int = &(&turn.Turn{Window: *new(int)}).Window
	var _ *int = &(&turn.Turn{Reserve: *new(int)}).Reserve
	var _ *bool = &(&turn.Turn{Fits: *new(bool)}).Fits
	var _ *[]hostturn.Part = &(&turn.Turn{Parts: *new([]hostturn.Part)}).Parts
	var _ *[]string = &(&turn.Turn{Warnings: *new([]string)}).Warnings
	var _ *[]hostturn.ToolSize = &(&turn.Turn{Tools: *new([]hostturn.ToolSize)}).Tools
	var _ func() int = new(turn.Turn).Room
	var _ = turn.Turn.Room
}

// Package builder/workspace.
func _() {
	var _ workspace.Cut
	var _ map[workspace.Cut]bool
	var _ *int = &(&workspace.Cut{Start: *new(int)}).Start
	var _ *int = &(&workspace.Cut{End: *new(int)}).End
	var _ *int = &(&workspace.Cut{Size: *new(int)}).Size
	var _ *bool = &(&workspace.Cut{ByTotal: *new(bool)}).ByTotal
	var _ *int = &(&workspace.Cut{Limit: *new(int)}).Limit
	var _ func() workspace.Settings = workspace.DefaultSettings
	var _ workspace.File
	var _ *string = &(&workspace.File{Name: *new(string)}).Name
	var _ **text.File = &(&workspace.File{Source: *new(*text.File)}).Source
	var _ *bool = &(&workspace.File{Missing: *new(bool)}).Missing
	var _ *string = &(&workspace.File{Refusal: *new(string)}).Refusal
	var _ *bool = &(&workspace.File{Notes: *new(bool)}).Notes
	var _ *int = &(&workspace.File{Raw: *new(int)}).Raw
	var _ *text.Traced = &(&workspace.File{Injected: *new(text.Traced)}).Injected
	var _ **hostworkspace.Cut = &(&workspace.File{Cut: *new(*hostworkspace.Cut)}).Cut
	var _ func(files []workspace.File, settings workspace.Settings) []workspace.File = workspace.Fit
	var _ func(fsys fs.FS, dir string, settings workspace.Settings) ([]workspace.File, error) = workspace.Load
	var _ workspace.Settings
	var _ *[]string = &(&workspace.Settings{Files: *new([]string)}).Files
	var _ *[]string = &(&workspace.Settings{Optional: *new([]string)}).Optional
	var _ *string = &(&workspace.Settings{Notes: *new(string)}).Notes
	var _ *string = &(&workspace.Settings{NotesUnless: *new(string)}).NotesUnless
	var _ *int = &(&workspace.Settings{MaxFileChars: *new(int)}).MaxFileChars
	var _ *int = &(&workspace.Settings{MaxTotalChars: *new(int)}).MaxTotalChars
	var _ *map[string]int = &(&workspace.Settings{FileChars: *new(map[string]int)}).FileChars
	var _ *int = &(&workspace.Settings{HeadPercent: *new(int)}).HeadPercent
	var _ *int = &(&workspace.Settings{TailPercent: *new(int)}).TailPercent
	var _ func() (head int, tail int) = new(workspace.Settings).Kept
	var _ = workspace.Settings.Kept
}

// Package lint.
func _() {
	var _ lint.BudgetResult
	var _ *string = &(&lint.BudgetResult{ID: *new(string)}).ID
	var _ *builder.Unit = &(&lint.BudgetResult{Unit: *new(builder.Unit)}).Unit
	var _ *int = &(&lint.BudgetResult{Under: *new(int)}).Under
	var _ *int = &(&lint.BudgetResult{Worst: *new(int)}).Worst
	var _ *bool = &(&lint.BudgetResult{OK: *new(bool)}).OK
	var _ *builder.Variant = &(&lint.BudgetResult{Variant: *new(builder.Variant)}).Variant
	var _ *string = &(&lint.BudgetResult{Section: *new(string)}).Section
	var _ *builder.Coverage = &(&lint.BudgetResult{Of: *new(builder.Coverage)}).Of
	var _ *string = &(&lint.BudgetResult{Encoding: *new(string)}).Encoding
	var _ *bool = &(&lint.BudgetResult{Estimate: *new(bool)}).Estimate
	var _ *[]string = &(&lint.BudgetResult{Grown: *new([]string)}).Grown
	var _ *string = &(&lint.BudgetResult{File: *new(string)}).File
	var _ func() lint.Gauge = new(lint.BudgetResult).Gauge
	var _ = lint.BudgetResult.Gauge
	const _ lint.Severity = lint.Error
	var _ lint.Finding
	var _ *string = &(&lint.Finding{Rule: *new(string)}).Rule
	var _ *lint.Severity = &(&lint.Finding{Severity: *new(lint.Severity)}).Severity
	var _ *string = &(&lint.Finding{Message: *new(string)}).Message
	var _ *string = &(&lint.Finding{File: *new(string)}).File
	var _ *int = &(&lint.Finding{Line: *new(int)}).Line
	var _ *int = &(&lint.Finding{Column: *new(int)}).Column
	var _ *int = &(&lint.Finding{EndColumn: *new(int)}).EndColumn
	var _ *string = &(&lint.Finding{Snippet: *new(string)}).Snippet
	var _ *string = &(&lint.Finding{Section: *new(string)}).Section
	var _ *string = &(&lint.Finding{Param: *new(string)}).Param
	var _ *builder.Variant = &(&lint.Finding{Variant: *new(builder.Variant)}).Variant
	var _ *string = &(&lint.Finding{Command: *new(string)}).Command
	var _ *text.Place = &(&lint.Finding{At: *new(text.Place)}).At
	var _ *int = &(&lint.Finding{Start: *new(int)}).Start
	var _ *int = &(&lint.Finding{End: *new(int)}).End
	var _ *int = &(&lint.Finding{SnippetStart: *new(int)}).SnippetStart
	var _ *int = &(&lint.Finding{SnippetEnd: *new(int)}).SnippetEnd
	var _ lint.Gauge
	var _ *builder.Budget = &(&lint.Gauge{Budget: *new(builder.Budget)}).Budget
	var _ *int = &(&lint.Gauge{Used: *new(int)}).Used
	var _ *bool = &(&lint.Gauge{Estimate: *new(bool)}).Estimate
	var _ func(size int) bool = new(lint.Gauge).Allows
	var _ = lint.Gauge.Allows
	var _ func() string = new(lint.Gauge).Figure
	var _ = lint.Gauge.Figure
	var _ func() string = new(lint.Gauge).Margin
	var _ = lint.Gauge.Margin
	var _ func() bool = new(lint.Gauge).Over
	var _ = lint.Gauge.Over
	var _ func() float64 = new(lint.Gauge).Share
	var _ = lint.Gauge.Share
	var _ func() string = new(lint.Gauge).UnitName
	var _ = lint.Gauge.UnitName
	var _ func(s string, known ...string) string = lint.Mask
	var _ func(prompt *builder.Prompt, counter *tokens.Counter) lint.Measured = lint.Measure
	var _ lint.Measured
	var _ **builder.Prompt = &(&lint.Measured{Prompt: *new(*builder.Prompt)}).Prompt
	var _ *builder.Size = &(&lint.Measured{Total: *new(builder.Size)}).Total
	var _ *[]builder.Size = &(&lint.Measured{Sizes: *new([]builder.Size)}).Sizes
	var _ *[]builder.Size = &(&lint.Measured{ToolSizes: *new([]builder.Size)}).ToolSizes
	var _ func(pack *builder.Pack, v builder.Variant) []lint.Gauge = new(lint.Measured).Gauges
	var _ = lint.Measured.Gauges
	var _ func() (notes []string) = new(lint.Measured).Notes
	var _ = lint.Measured.Notes
	var _ func(part builder.Coverage) (total builder.Size) = new(lint.Measured).Of
	var _ = lint.Measured.Of
	var _ func() (rows []lint.ToolSize) = new(lint.Measured).ToolRows
	var _ = lint.Measured.ToolRows
	const _ lint.Severity = lint.Off
	var _ lint.Options
	var _ **tokens.Counter = &(&lint.Options{Counter: *new(*tokens.Counter)}).Counter
	var _ *bool = &(&lint.Options{Strict: *new(bool)}).Strict
	var _ *int = &(&lint.Options{UnderChars: *new(int)}).UnderChars
	var _ *int = &(&lint.Options{UnderBytes: *new(int)}).UnderBytes
	var _ *int = &(&lint.Options{UnderTokens: *new(int)}).UnderTokens
	var _ *[]string = &(&lint.Options{Forbid: *new([]string)}).Forbid
	var _ *string = &(&lint.Options{PackAdvice: *new(string)}).PackAdvice
	var _ *func(builder.Variant) string = &(&lint.Options{RenderCommand: *new(func(builder.Variant) string)}).RenderCommand
	var _ *func(done int, total int) = &(&lint.Options{Progress: *new(func(done int, total int))}).Progress
	var _ lint.Result
	var _ *string = &(&lint.Result{Pack: *new(string)}).Pack
	var _ *string = &(&lint.Result{Encoding: *new(string)}).Encoding
	var _ *bool = &(&lint.Result{Estimate: *new(bool)}).Estimate
	var _ *bool = &(&lint.Result{OK: *new(bool)}).OK
	var _ *bool = &(&lint.Result{Strict: *new(bool)}).Strict
	var _ *int = &(&lint.Result{Variants: *new(int)}).Variants
	var _ *[]string = &(&lint.Result{Files: *new([]string)}).Files
	var _ *[]lint.BudgetResult = &(&lint.Result{Budgets: *new([]lint.BudgetResult)}).Budgets
	var _ *[]lint.ToolSize = &(&lint.Result{Tools: *new([]lint.ToolSize)}).Tools
	var _ *int = &(&lint.Result{LeftOut: *new(int)}).LeftOut
	var _ *[]lint.Finding = &(&lint.Result{Findings: *new([]lint.Finding)}).Findings
	var _ *int = &(&lint.Result{Waived: *new(int)}).Waived
	var _ *[]lint.Skip = &(&lint.Result{Skipped: *new([]lint.Skip)}).Skipped
	var _ *[]string = &(&lint.Result{Notes: *new([]string)}).Notes
	var _ *[]string = &(&lint.Result{Checked: *new([]string)}).Checked
	var _ *builder.Variant = &(&lint.Result{Worst: *new(builder.Variant)}).Worst
	var _ func(severity lint.Severity) int = new(lint.Result).Count
	var _ func(f lint.Finding) bool = new(lint.Result).Fails
	var _ = lint.ResultOf
	var _ lint.Rule
	var _ *string = &(&lint.Rule{ID: *new(string)}).ID
	var _ *lint.Severity = &(&lint.Rule{Severity: *new(lint.Severity)}).Severity
	var _ *string = &(&lint.Rule{Summary: *new(string)}).Summary
	var _ *string = &(&lint.Rule{Details: *new(string)}).Details
	var _ *string = &(&lint.Rule{Bad: *new(string)}).Bad
	var _ *string = &(&lint.Rule{Good: *new(string)}).Good
	var _ func() []lint.Rule = lint.Rules
	var _ func(ctx context.Context, options lint.Options, sources ...builder.Source) (*lint.Result, error) = lint.Run
	var _ lint.Severity
	var _ func(s string, counter *tokens.Counter) builder.Size = lint.SizeOf
	var _ lint.Skip
	var _ map[lint.Skip]bool
	var _ *string = &(&lint.Skip{Kind: *new(string)}).Kind
	var _ *string = &(&lint.Skip{ID: *new(string)}).ID
	var _ *string = &(&lint.Skip{Reason: *new(string)}).Reason
	var _ func(source builder.Source, prompt *builder.Prompt) (length int, cause string) = lint.StablePrefix
	var _ lint.ToolSize
	var _ map[lint.ToolSize]bool
	var _ *string = &(&lint.ToolSize{Name: *new(string)}).Name
	var _ *builder.Size = &(&lint.ToolSize{Size: *new(builder.Size)}).Size
	var _ func(unit builder.Unit) int = new(lint.ToolSize).In
	var _ = lint.ToolSize.In
	var _ func(t builder.Size) builder.Size = new(lint.ToolSize).Plus
	var _ = lint.ToolSize.Plus
	var _ func(pack *builder.Pack) error = lint.Validate
	const _ lint.Severity = lint.Warning
}

// Package lint/report.
func _() {
	var _ func() []string = report.Formats
	var _ func(w io.Writer, object any) error = report.JSON
	var _ report.Options
	var _ map[report.Options]bool
	var _ *string = &(&report.Options{Version: *new(string)}).Version
	var _ *bool = &(&report.Options{Color: *new(bool)}).Color
	var _ *string = &(&report.Options{Anchor: *new(string)}).Anchor
	var _ func(w io.Writer, format string, result *lint.Result, options report.Options) error = report.Write
}

// Package lint/review.
func _() {
	var _ review.BudgetChange
	var _ *string = &(&review.BudgetChange{ID: *new(string)}).ID
	var _ *string = &(&review.BudgetChange{File: *new(string)}).File
	var _ *builder.Unit = &(&review.BudgetChange{Unit: *new(builder.Unit)}).Unit
	var _ *int = &(&review.BudgetChange{Before: *new(int)}).Before
	var _ *int = &(&review.BudgetChange{After: *new(int)}).After
	var _ *builder.Coverage = &(&review.BudgetChange{Of: *new(builder.Coverage)}).Of
	var _ *string = &(&review.BudgetChange{Encoding: *new(string)}).Encoding
	var _ *bool = &(&review.BudgetChange{Estimate: *new(bool)}).Estimate
	var _ *int = &(&review.BudgetChange{UnderBefore: *new(int)}).UnderBefore
	var _ *int = &(&review.BudgetChange{Under: *new(int)}).Under
	var _ *[]review.Move = &(&review.BudgetChange{Moved: *new([]review.Move)}).Moved
	var _ review.Budgets
	var _ *string = &(&review.Budgets{Pack: *new(string)}).Pack
	var _ *string = &(&review.Budgets{Encoding: *new(string)}).Encoding
	var _ *bool = &(&review.Budgets{Estimate: *new(bool)}).Estimate
	var _ *int = &(&review.Budgets{Window: *new(int)}).Window
	var _ *[]review.WorstCase = &(&review.Budgets{Budgets: *new([]review.WorstCase)}).Budgets
	var _ *[]review.OptionWorst = &(&review.Budgets{Channels: *new([]review.OptionWorst)}).Channels
	var _ *[]lint.Skip = &(&review.Budgets{Skipped: *new([]lint.Skip)}).Skipped
	var _ *[]string = &(&review.Budgets{Notes: *new([]string)}).Notes
	var _ func(w io.Writer, format string) error = new(review.Budgets).Write
	var _ func(ctx context.Context, source builder.Source, toggle string, options lint.Options) ([]review.OptionWorst, error) = review.ByOption
	var _ func(ctx context.Context, dir string, revision string) (fs.FS, error) = review.Committed
	var _ func(ctx context.Context, before builder.Source, after builder.Source, base string, counter *tokens.Counter) (*review.Diff, error) = review.Compare
	var _ func(ctx context.Context, before []builder.Source, after []builder.Source, base string, options lint.Options) (*review.Diff, error) = review.CompareAll
	var _ review.Diff
	var _ *string = &(&review.Diff{Pack: *new(string)}).Pack
	var _ *string = &(&review.Diff{Base: *new(string)}).Base
	var _ *bool = &(&review.Diff{NewPack: *new(bool)}).NewPack
	var _ *string = &(&review.Diff{Encoding: *new(string)}).Encoding
	var _ *bool = &(&review.Diff{Estimate: *new(bool)}).Estimate
	var _ *[]review.BudgetChange = &(&review.Diff{Budgets: *new([]review.BudgetChange)}).Budgets
	var _ *[]review.SectionChange = &(&review.Diff{Sections: *new([]review.SectionChange)}).Sections
	var _ *int = &(&review.Diff{Growth: *new(int)}).Growth
	var _ *[]string = &(&review.Diff{Files: *new([]string)}).Files
	var _ *[]string = &(&review.Diff{Notes: *new([]string)}).Notes
	var _ func(w io.Writer, format string) error = new(review.Diff).Write
	var _ review.EncodedTotal
	var _ map[review.EncodedTotal]bool
	var _ *string = &(&review.EncodedTotal{Encoding: *new(string)}).Encoding
	var _ *bool = &(&review.EncodedTotal{Estimate: *new(bool)}).Estimate
	var _ *int = &(&review.EncodedTotal{Tokens: *new(int)}).Tokens
	var _ func() []string = review.Formats
	var _ review.Move
	var _ map[review.Move]bool
	var _ *string = &(&review.Move{ID: *new(string)}).ID
	var _ *int = &(&review.Move{Before: *new(int)}).Before
	var _ *int = &(&review.Move{After: *new(int)}).After
	var _ func(ctx context.Context, source builder.Source, id string, window int, options lint.Options) (*review.Budgets, error) = review.OfBudgets
	var _ review.OptionWorst
	var _ *string = &(&review.OptionWorst{Option: *new(string)}).Option
	var _ *int = &(&review.OptionWorst{Chars: *new(int)}).Chars
	var _ *int = &(&review.OptionWorst{Tokens: *new(int)}).Tokens
	var _ *builder.Variant = &(&review.OptionWorst{Variant: *new(builder.Variant)}).Variant
	var _ func(ctx context.Context, pack *builder.Pack, revision string) (*builder.Pack, error) = review.PackAt
	var _ review.SectionChange
	var _ map[review.SectionChange]bool
	var _ *string = &(&review.SectionChange{ID: *new(string)}).ID
	var _ *string = &(&review.SectionChange{File: *new(string)}).File
	var _ *string = &(&review.SectionChange{Status: *new(string)}).Status
	var _ *bool = &(&review.SectionChange{Moved: *new(bool)}).Moved
	var _ *string = &(&review.SectionChange{Diff: *new(string)}).Diff
	var _ review.SectionSize
	var _ map[review.SectionSize]bool
	var _ *string = &(&review.SectionSize{ID: *new(string)}).ID
	var _ *builder.Size = &(&review.SectionSize{Size: *new(builder.Size)}).Size
	var _ func(unit builder.Unit) int = new(review.SectionSize).In
	var _ = review.SectionSize.In
	var _ func(t builder.Size) builder.Size = new(review.SectionSize).Plus
	var _ = review.SectionSize.Plus
	var _ review.WorstCase
	var _ *lint.BudgetResult = &(&review.WorstCase{BudgetResult: *new(lint.BudgetResult)}).BudgetResult
	var _ *int = &(&review.WorstCase{Headroom: *new(int)}).Headroom
	var _ *builder.Size = &(&review.WorstCase{Total: *new(builder.Size)}).Total
	var _ *float64 = &(&review.WorstCase{WindowShare: *new(float64)}).WindowShare
	var _ *[]review.SectionSize = &(&review.WorstCase{Sections: *new([]review.SectionSize)}).Sections
	var _ *[]lint.ToolSize = &(&review.WorstCase{Tools: *new([]lint.ToolSize)}).Tools
	var _ *[]review.EncodedTotal = &(&review.WorstCase{Encodings: *new([]review.EncodedTotal)}).Encodings
	var _ func() lint.Gauge = new(review.WorstCase).Gauge
	var _ = review.WorstCase.Gauge
}

// Package lint/scaffold.
func _() {
	var _ scaffold.Report
	var _ *string = &(&scaffold.Report{Origin: *new(string)}).Origin
	var _ *[]string = &(&scaffold.Report{FixedBools: *new([]string)}).FixedBools
	var _ *int = &(&scaffold.Report{Sections: *new(int)}).Sections
	var _ *int = &(&scaffold.Report{Required: *new(int)}).Required
	var _ **lint.Result = &(&scaffold.Report{Lint: *new(*lint.Result)}).Lint
	var _ func(ctx context.Context, dir string, from string, p *project.Project, options lint.Options) (*scaffold.Report, error) = scaffold.Write
}

// Package lint/table.
func _() {
	var _ func(share float64, width int) string = table.Bar
	const _ int = table.CommentSize
	var _ func(name string, estimate bool) string = table.Encoding
	var _ func(s string) string = table.Escape
	var _ func(language string, s string) string = table.Fence
	var _ func(markdown string) string = table.Fit
	var _ func(align string, header ...string) *table.Table = table.New
	var _ func(share float64) string = table.Percent
	var _ func(part int, whole int) float64 = table.Share
	var _ table.Table
	var _ func(cells ...string) = new(table.Table).Add
	var _ func() string = new(table.Table).Markdown
	var _ func(indent string) string = new(table.Table).Text
}

// Package tui.
func _() {
	var _ tui.Config
	var _ *builder.Source = &(&tui.Config{Source: *new(builder.Source)}).Source
	var _ *string = &(&tui.Config{Encoding: *new(string)}).Encoding
	var _ **project.Project = &(&tui.Config{Project: *new(*project.Project)}).Project
	var _ *func(*builder.Pack) (builder.Source, error) = &(&tui.Config{Reload: *new(func(*builder.Pack) (builder.Source, error))}).Reload
	var _ *[]string = &(&tui.Config{Files: *new([]string)}).Files
	var _ *[]string = &(&tui.Config{Globs: *new([]string)}).Globs
	var _ *[]string = &(&tui.Config{SkillFolders: *new([]string)}).SkillFolders
	var _ *func(builder.Source) (hostturn.Request, error) = &(&tui.Config{Turn: *new(func(builder.Source) (hostturn.Request, error))}).Turn
	var _ *func(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string = &(&tui.Config{Command: *new(func(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string)}).Command
	var _ func(ctx context.Context, config tui.Config) error = tui.Run
}
