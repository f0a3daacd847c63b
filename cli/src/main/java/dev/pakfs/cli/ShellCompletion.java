package dev.pakfs.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the completion for bash, zsh and fish, from the same declarations as {@code --help}. */
final class ShellCompletion {
    private ShellCompletion() {}

    /** Each goes where its shell looks below a {@code share} folder. */
    static void write(Path share) throws IOException {
        Map<String, String> scripts = Map.of(
                "bash-completion/completions/pakfs",
                bash(),
                "zsh/vendor-completions/_pakfs",
                zsh(),
                "fish/vendor_completions.d/pakfs.fish",
                fish());
        for (Map.Entry<String, String> script : scripts.entrySet()) {
            Path file = share.resolve(script.getKey());
            Files.createDirectories(file.getParent());
            Files.writeString(file, script.getValue());
        }
    }

    private static String bash() {
        var all = new CommandLine(CommandSpec.create()
                .name("pakfs")
                .addOption(OptionSpec.builder("--help").build())
                .addOption(OptionSpec.builder("--version").build()));
        Commands.names().forEach(name -> all.addSubcommand(name, Commands.named(name)));
        return AutoComplete.bash("pakfs", all);
    }

    private static String zsh() {
        List<String> commands = new ArrayList<>();
        var cases = new StringBuilder();
        for (String name : Commands.names()) {
            CommandSpec command = Commands.named(name).getCommandSpec();
            commands.add(zshWord(name + ":" + summary(command.usageMessage().header())));
            cases.append(name).append(") _arguments");
            for (OptionSpec option : command.options()) {
                String values = choices(option).isEmpty() ? "_files" : "(" + choices(option) + ")";
                String value = option.arity().max() == 0 ? "" : ":value:" + values;
                String help = summary(option.description()).replaceAll("[\\[\\]:\\\\]", "\\\\$0");
                for (String spelling : option.names()) {
                    cases.append(" \\\n  ").append(zshWord("*" + spelling + "[" + help + "]" + value));
                }
            }
            cases.append(" \\\n  '*:file:_files' ;;\n");
        }
        return """
                #compdef pakfs
                local -a subcommands=(
                %s
                )
                if ((CURRENT == 2)); then
                  _describe command subcommands
                  return
                fi
                shift words
                ((CURRENT--))
                case $words[1] in
                %sesac
                """.formatted(String.join("\n", commands), cases);
    }

    private static String fish() {
        var script = new StringBuilder();
        for (String name : Commands.names()) {
            CommandSpec command = Commands.named(name).getCommandSpec();
            script.append("complete -c pakfs -f -n __fish_use_subcommand -a %s -d %s\n"
                    .formatted(name, fishWord(summary(command.usageMessage().header()))));
            for (OptionSpec option : command.options()) {
                script.append("complete -c pakfs -n '__fish_seen_subcommand_from ")
                        .append(name)
                        .append("'");
                for (String spelling : option.names()) {
                    script.append(
                            spelling.startsWith("--")
                                    ? " -l " + spelling.substring(2)
                                    : " -s " + spelling.substring(1));
                }
                if (option.arity().max() > 0) {
                    script.append(choices(option).isEmpty() ? " -r" : " -x -a " + fishWord(choices(option)));
                }
                script.append(" -d ")
                        .append(fishWord(summary(option.description())))
                        .append('\n');
            }
        }
        return script.toString();
    }

    /** A label such as {@code kernel|jnr} lists the values. */
    private static String choices(OptionSpec option) {
        return option.paramLabel().matches("[a-z-]+(\\|[a-z-]+)+")
                ? option.paramLabel().replace('|', ' ')
                : "";
    }

    /** The first sentence. */
    private static String summary(String[] description) {
        return String.join(" ", description).replaceFirst("(?s)\\.( [A-Z].*)?$", "");
    }

    private static String zshWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    private static String fishWord(String text) {
        return "'" + text.replaceAll("['\\\\]", "\\\\$0") + "'";
    }
}
