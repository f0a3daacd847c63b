package dev.pakfs.cli;

import dev.pakfs.cli.options.BuildArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the man page and the shell completion for the packages, from the same declarations as {@code --help}. */
public final class Manual {
    private static final String HEAD = """
            .TH PAKFS 1 "%s" "pakfs %s" "User Commands"
            .nh
            .ad l
            .SH NAME
            pakfs \\- mount an Unreal Engine build as a directory
            .SH SYNOPSIS
            .B pakfs
            .I COMMAND
            .RI [ OPTIONS "] ..."
            .SH DESCRIPTION
            pakfs shows the files in .pak and IoStore containers, with patches and mods laid over the base in the
            engine's own order. Blocks are decoded on demand, and sources are never modified.
            .PP
            The subject comes first and the sources last. Results go to standard output, and warnings to standard error.
            .SH COMMANDS
            """;

    private static final String FOOT = """
            .SH ENVIRONMENT
            .TP
            .B PAKFS_KEYS
            AES keys, separated by commas, semicolons or white space.
            .TP
            .B PAKFS_OODLE
            A native Oodle library, to use in place of the built-in decoder.
            .TP
            .B PAKFS_DEBUG
            If it is 1, a failure is followed by its stack trace.
            .TP
            .B PAKFS_JAVA_OPTS
            Further options for the JVM.
            .TP
            .B JAVA_HOME
            The JDK or JRE to run on, of version 17 or later.
            .SH EXIT STATUS
            0 done; 1 the answer is no; 2 wrong usage; 3 a source is missing, damaged or unsupported;
            4 a key is missing or wrong; 5 the mount or an output could not be made; 70 a bug in pakfs.
            .SH SEE ALSO
            .BR fusermount3 (1),
            and the full manual in
            .IR share/doc/pakfs .
            """;

    private final StringBuilder page = new StringBuilder();
    private final List<OptionSpec> opening =
            CommandSpec.forAnnotatedObject(new BuildArguments()).options();

    private Manual() {}

    /** Takes the release's date, and the two files to write. */
    public static void main(String[] arguments) throws IOException {
        Files.writeString(Path.of(arguments[1]), new Manual().page(arguments[0]));
        Files.writeString(Path.of(arguments[2]), completion());
    }

    private static String completion() {
        var all = new CommandLine(CommandSpec.create()
                .name("pakfs")
                .addOption(OptionSpec.builder("--help").build())
                .addOption(OptionSpec.builder("--version").build()));
        Commands.names().forEach(name -> all.addSubcommand(name, Commands.named(name)));
        return AutoComplete.bash("pakfs", all);
    }

    private String page(String date) {
        page.append(HEAD.formatted(date, Main.class.getPackage().getImplementationVersion()));
        Commands.names().forEach(name -> command(Commands.named(name)));
        page.append(".SH OPTIONS FOR OPENING A BUILD\n");
        options(opening);
        return page.append(FOOT).toString();
    }

    private void command(CommandLine line) {
        CommandSpec spec = line.getCommandSpec();
        page.append(".SS ").append(spec.name()).append('\n');
        String usage = Commands.help(line).replaceFirst("(?s).*?Usage: (.*?)\\R\\R.*", "$1");
        page.append(".nf\n\\fB")
                .append(escape(usage.replaceAll("(?m)^\\s+", "")))
                .append("\\fR\n.fi\n.PP\n");
        text(spec.usageMessage().header());
        text(spec.usageMessage().description());
        for (PositionalParamSpec parameter : spec.positionalParameters()) {
            item("\\fI" + escape(parameter.paramLabel()) + "\\fR", parameter.description());
        }
        List<OptionSpec> own = spec.options().stream()
                .filter(option -> !option.usageHelp() && !isForOpening(option))
                .toList();
        options(own);
        if (spec.options().stream().anyMatch(this::isForOpening)) {
            page.append(".PP\nIt also takes the options for opening a build.\n");
        }
        page.append(".PP\n.EX\n");
        text(spec.usageMessage().footer());
        page.append(".EE\n");
    }

    private boolean isForOpening(OptionSpec option) {
        return opening.stream().anyMatch(shared -> shared.userObject().equals(option.userObject()));
    }

    private void options(List<OptionSpec> options) {
        options.stream()
                .filter(option -> !option.hidden())
                .sorted(Comparator.comparingInt(OptionSpec::order).thenComparing(OptionSpec::longestName))
                .forEach(option -> item(
                        "\\fB" + escape(String.join(", ", option.names())) + "\\fR"
                                + (option.arity().max() == 0 ? "" : " \\fI" + escape(option.paramLabel()) + "\\fR"),
                        option.description()));
    }

    private void item(String label, String[] description) {
        page.append(".TP\n").append(label).append('\n');
        text(description);
    }

    private void text(String[] lines) {
        for (String line : lines) {
            // The zero-width mark keeps a leading dot from starting a request.
            page.append("\\&")
                    .append(escape(line.replace("%n", " ").replace("%%", "%")))
                    .append('\n');
        }
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("µ", "\\(mc");
    }
}
