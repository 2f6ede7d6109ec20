// Command viewer flies, draws and measures worlds too large for float32.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"example.com/farplane/scene"
)

// Windows and OpenGL contexts belong to the main thread.
func init() { runtime.LockOSThread() }

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Fly     flyCommand     `cmd:"" default:"withargs" help:"Open a window and fly (the default)."`
	Shot    shotCommand    `cmd:"" help:"Write one picture."`
	Record  recordCommand  `cmd:"" help:"Write an animated GIF of a flight."`
	Compare compareCommand `cmd:"" help:"Measure the strategies: error in pixels against cost in milliseconds."`
	Measure measureCommand `cmd:"" help:"Measure the jitter in a recording from any engine. Needs no OpenGL."`
	Bench   benchCommand   `cmd:"" help:"Time a scene, or a field of cubes."`
	Inspect inspectCommand `cmd:"" help:"Say what was read and where it lies. Needs no OpenGL."`
}

// console is what every command's Run method is given.
type console struct {
	ctx      context.Context // ends on Ctrl-C
	out, log io.Writer       // for results, and for progress and warnings
	args     []string
	urls     map[string]string // those among the arguments, whole; see takeSecrets
	warnedOf *scene.World      // the last world that warned of its tiles, or nil
}

// usageError is a wrong call, as opposed to a failure.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func main() {
	quietMesa()
	os.Exit(run(&console{ctx: untilInterrupted(), out: os.Stdout, log: os.Stderr, args: os.Args[1:]}))
}

// run returns the exit status: 0 on success, 2 for a wrong call, 1 for any other failure.
func run(c *console) int {
	err := dispatch(c)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		c.say("interrupted; nothing was written")
		return 1
	case errors.As(err, new(usageError)):
		c.say("%v\nRun \"viewer --help\" for the commands and flags.", err)
		return 2
	default:
		c.say("%v", err)
		return 1
	}
}

func dispatch(c *console) error {
	var answer bytes.Buffer // to --help or --version
	parser, err := newParser(&answer)
	if err != nil {
		return err
	}
	c.args, c.urls = takeSecrets(c.args)
	args, err := resolveCommand(parser.Model, c.args)
	if err != nil {
		return usageError{err}
	}
	call, err := parser.Parse(args)
	switch {
	case answer.Len() > 0:
		_, err = answer.WriteTo(c.out)
		return outputError(err)
	case err != nil:
		return usageError{err}
	}
	if err := checkArguments(call); err != nil {
		return usageError{err}
	}
	if err := call.Run(c); err != nil {
		return err
	}
	return c.checkTilesLoaded()
}

func newParser(answer io.Writer) (*kong.Kong, error) {
	return kong.New(new(commandLine),
		kong.Name("viewer"), kong.Description(description), kong.Help(printHelp), kong.ExplicitGroups(flagGroups()), helpVariables(),
		kong.Writers(answer, io.Discard), kong.Exit(func(int) {}), kong.WithHyphenPrefixedParameters(true),
		kong.TypeMapper(reflect.TypeFor[[]length](), kong.MapperFunc(readLengths)))
}

// outputError explains a failure to write a result.
func outputError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the output is not complete: %w; free some space, or send it elsewhere", err)
}

// say writes a line to standard error.
func (c *console) say(format string, args ...any) {
	_, _ = fmt.Fprintln(c.log, "viewer:", escapeControls(fmt.Sprintf(format, args...))) // there is nowhere left to report a failure
}

// escapeControls spells out the characters that a terminal would obey, since messages
// quote files and their names. Line breaks and tabs stay.
func escapeControls(text string) string {
	var out strings.Builder
	for _, r := range text { // which turns invalid bytes into U+FFFD
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
