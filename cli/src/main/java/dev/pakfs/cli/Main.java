package dev.pakfs.cli;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.vfs.io.PakfsException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns whatever ends it into a line and an exit code. */
public final class Main {
    // Whatever could be a key, in case one was typed where an option or a value belongs.
    private static final String KEY_LIKE = Keys.KEY_SHAPE + "|[^'= ]{32,}";

    private Main() {}

    @SuppressWarnings("SystemConsoleNull") // pakfs.cmd chooses the kind of console that is null without a terminal.
    public static void main(String[] arguments) {
        // picocli would look for these converters' classes by reflection at every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        var out = new FileOutputStream(FileDescriptor.out);
        var err = new FileOutputStream(FileDescriptor.err);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> reportUnexpected(failure, new Terminal(out, err, false)));
        // pakfs.cmd cannot tell whether standard error is a console, and leaves that to us.
        String watched = System.getProperty("pakfs.interactive", "false");
        boolean interactive = watched.equals("console") ? System.console() != null : Boolean.parseBoolean(watched);
        System.exit(run(withSecrets(arguments), out, err, interactive));
    }

    /** The launcher keeps keys out of the process list, by moving them to the environment. */
    private static List<String> withSecrets(String[] arguments) {
        List<String> whole = new ArrayList<>();
        for (String argument : arguments) {
            String secret = argument.equals("(hidden)") ? System.getenv("PAKFS_ARGUMENT_" + whole.size()) : null;
            whole.add(secret == null ? argument : secret);
        }
        return whole;
    }

    /** {@code interactive} says that a person is watching {@code err}. */
    public static int run(List<String> arguments, OutputStream out, OutputStream err, boolean interactive) {
        var terminal = new Terminal(out, err, interactive);
        try {
            try {
                return dispatch(arguments, terminal);
            } finally {
                terminal.flush();
            }
        } catch (PakfsException e) {
            terminal.error(e);
            return ExitCode.of(e);
        } catch (Terminal.OutputFailure e) {
            if (e.isClosedPipe()) {
                return ExitCode.DONE;
            }
            terminal.error("standard output: " + e.getMessage() + ". Check where it goes, and the free space there.");
            return ExitCode.OUTPUT;
        } catch (InvalidPathException e) {
            terminal.error(e.getInput() + ": this system cannot spell the path. Use a UTF-8 locale.");
            return ExitCode.USAGE;
        } catch (RuntimeException | Error e) {
            return reportUnexpected(e, terminal);
        }
    }

    private static int reportUnexpected(Throwable failure, Terminal terminal) {
        boolean outOfMemory = PakfsException.isOutOfMemory(failure);
        StackTraceElement[] trace = failure.getStackTrace();
        String place = trace.length == 0 ? "" : " in " + trace[0];
        terminal.error(PakfsException.messageOf(failure) + (outOfMemory ? "" : place + ". Please report it."));
        terminal.debug(failure);
        return outOfMemory ? ExitCode.SOURCE : ExitCode.BUG;
    }

    private static int dispatch(List<String> arguments, Terminal terminal) throws PakfsException {
        String name = arguments.isEmpty() ? "" : arguments.get(0);
        if (Commands.names().contains(name)) {
            List<String> rest = arguments.subList(1, arguments.size());
            return runCommand(name, name.equals("mount") ? FstabOptions.expand(rest, terminal::warn) : rest, terminal);
        } else if (name.equals("help") && arguments.size() > 1) {
            return dispatch(List.of(arguments.get(1), "--help"), terminal);
        } else if (List.of("-h", "--help", "help").contains(name)) {
            terminal.text(Commands.overview());
            return ExitCode.DONE;
        } else if (List.of("-V", "--version").contains(name)) {
            terminal.line("pakfs " + Main.class.getPackage().getImplementationVersion());
            return ExitCode.DONE;
        }
        terminal.error(whyNoCommand(name, arguments) + "; see pakfs --help.");
        return ExitCode.USAGE;
    }

    /** A first word that could be a key is never echoed. */
    private static String whyNoCommand(String first, List<String> arguments) {
        Optional<String> later =
                arguments.stream().filter(Commands.names()::contains).findFirst();
        String all = "Use one of " + String.join(", ", Commands.names());
        if (first.startsWith("-") && later.isPresent()) {
            return "a command must come first. Put " + later.get() + " in front of the options";
        } else if (!first.matches("[\\w-]{1,20}")) {
            return "a command must come first. " + all;
        }
        return first + " is not a command. "
                + NearestCommand.to(first).map(name -> "Try " + name).orElse(all);
    }

    private static int runCommand(String name, List<String> arguments, Terminal terminal) throws PakfsException {
        Optional<Subcommand> parsed = QuickParser.parse(name, arguments);
        if (parsed.isPresent()) {
            return parsed.get().run(arguments, terminal);
        }
        CommandLine line = Commands.named(name);
        try {
            if (line.parseArgs(arguments.toArray(new String[0])).isUsageHelpRequested()) {
                terminal.text(Commands.help(line));
                return ExitCode.DONE;
            }
        } catch (ParameterException e) {
            String problem = String.valueOf(e.getMessage()).replaceAll(KEY_LIKE, "...");
            terminal.error(name + ": " + problem + ". See pakfs " + name + " --help.");
            return ExitCode.USAGE;
        }
        return line.<Subcommand>getCommand().run(arguments, terminal);
    }
}
