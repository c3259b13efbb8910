package limit

// These bound the readers of single languages and formats.
const (
	SQLDepth        = 16        // statements inside the strings of others, in SQL
	NamedSecrets    = 200       // values of one file that are told apart by name
	ScriptRounds    = 8         // times that a script is followed inside itself
	HeadBytes       = 512       // bytes that tell text from a compiled program
	SampleNames     = 100       // names made up from a filter's pattern
	SkimReach       = 2048      // bytes of a skimmed call's arguments
	MakeRounds      = 6         // times that a make variable is expanded inside itself
	TransformBytes  = 512       // text that ${x%pattern} and its kin are applied to
	UncertainTurns  = 3         // turns of a loop whose end is not known
	SplitBytes      = 64 << 10  // text of a file or a command that is split into words
	Recursion       = 2         // calls of a shell function inside itself
	ValueParts      = 2000      // parts of a Python or other value that are searched for secrets
	SymbolBytes     = 300       // the way to a library's function
	ExpressionDepth = 2000      // expressions and calls inside one another
	ListItems       = 4096      // items of one list
	PowerShellDepth = 400       // statements and operators inside one another in PowerShell
	Splices         = 32        // templates inside one another
	PatchLines      = 4_000_000 // lines compared to place one patch
	AwkFields       = 1000      // fields of one line in awk
	QueryBrackets   = 2000      // brackets in one jq program
	FilterSteps     = 500_000   // steps of one run of sed or awk
	AwkDepth        = 300       // expressions inside one another in awk
	PatternBytes    = 4096      // one pattern of a filter
	SQLIncludes     = 64        // files that one SQL client includes
	Includes        = 4         // files that include one another in git's or ssh's settings
	YAMLBytes       = 256 << 10 // one task, compose or cluster file
)
