package dev.pakfs.cli;

import dev.pakfs.cli.options.BuildArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the man page and the shell completion for the packages, from the same declarations as {@code --help}. */
public final class Manual {

    private final StringBuilder page = new StringBuilder();
    private final List<OptionSpec> opening =
            CommandSpec.forAnnotatedObject(new BuildArguments()).options();

    private Manual() {}

    /** Takes the man page, whose line {@code @COMMANDS@} it replaces, and the {@code share} folder for the completion. */
    public static void main(String[] arguments) throws IOException {
        Path page = Path.of(arguments[0]);
        Files.writeString(page, Files.readString(page).replace("@COMMANDS@\n", new Manual().commands()));
        ShellCompletion.write(Path.of(arguments[1]));
    }

    private String commands() {
        Commands.names().forEach(name -> command(Commands.named(name)));
        page.append(".SH OPTIONS FOR OPENING A BUILD\n");
        options(opening);
        return page.toString();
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
