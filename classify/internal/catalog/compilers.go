package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
)

// What compilers and converters make is not followed, but where they put it counts.
var compilerPrograms = []program{
	{names: "cc c++ gcc g++ clang clang++ ld rustc swiftc", flags: "-o=", style: args.Whole, does: fn(compile)},
	{names: "strip upx patchelf", flags: "-o= -R= -K= -N= --set-rpath= --set-interpreter=", does: when{{"-o", fn(compile)}, {"", eachOperand(editUnseen)}}},
	{names: "pandoc asciidoctor dot rsvg-convert inkscape cwebp sass", flags: "-o|--output|--out-file=", does: fn(compile)},
	{names: "ffmpeg magick convert sox wkhtmltopdf pdfunite", style: args.Whole, does: fn(convertToLast)},
	{names: "mogrify optipng jpegoptim", style: args.Whole, does: eachOperand(editUnseen)},
	{names: "java", flags: "-jar= -cp|-classpath= -p= -m=", style: args.Whole | args.Leading, does: fn(runJar)},
}

// compile edits its output rather than replacing it, since a program that is built again is no loss.
func compile(c *command) {
	c.Edit(c.Value("-o"), nil)
	c.PrintUnknown()
}

func convertToLast(c *command) {
	if len(c.Operands) > 1 {
		c.Edit(c.argv[len(c.argv)-1], nil)
	}
	c.PrintUnknown()
}

// runJar finds tools that ship as a jar under their own name.
func runJar(c *command) {
	for i, arg := range c.argv {
		if arg == "-jar" && i+1 < len(c.argv) && word.Known(c.argv[i+1]) {
			c.inner().Exec(append([]string{strings.TrimSuffix(path.Base(c.argv[i+1]), ".jar")}, c.argv[i+2:]...)...)
			return
		}
	}
	c.PrintUnknown()
}
