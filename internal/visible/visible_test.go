package visible

import "testing"

func TestEscapes(t *testing.T) {
	tests := []struct {
		escape     func(string) string
		text, want string
	}{
		{Line, "café 日本 a\\n", "café 日本 a\\n"},
		{Line, "a\nb\r\x1b[2J\x7f", `a\nb\r\x1b[2J\x7f`},
		{Line, "rm \u202etxt\u200b \u009b", `rm \u202etxt\u200b \u009b`},
		{Line, "a\xffb\ufffd", "a\\xffb\ufffd"},
		{Lines, "a\n\tb\r", "a\n\tb\\r"},
		{JSON, "\"\u202e\U000e0041\"\n", `"\u202e\udb40\udc41"` + "\n"},
	}
	for _, tt := range tests {
		if got := tt.escape(tt.text); got != tt.want {
			t.Errorf("%q became %q, want %q", tt.text, got, tt.want)
		}
	}
}
