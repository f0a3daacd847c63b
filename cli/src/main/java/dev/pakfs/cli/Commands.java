package dev.pakfs.cli;

import dev.pakfs.cli.print.Sizes;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The table of commands, and the look of their help. Only the one that is asked for is ever loaded. */
final class Commands {
    static final List<String> NAMES = List.of(
            "mount",
            "unmount",
            "status",
            "layer",
            "ls",
            "cat",
            "extract",
            "info",
            "which",
            "conflicts",
            "verify",
            "inspect",
            "deps",
            "why",
            "check",
            "unused",
            "run",
            "report",
            "pack",
            "snapshot",
            "diff",
            "patch",
            "publish",
            "doctor");

    private Commands() {}

    private static String className(String name) {
        String group =
                switch (name) {
                    case "ls", "cat", "extract", "info", "which", "conflicts", "verify" -> "files";
                    case "inspect", "deps", "why", "check", "unused" -> "packages";
                    case "report" -> "reporting";
                    case "pack", "snapshot", "diff", "patch", "publish" -> "patching";
                    default -> "mounting";
                };
        return group + "." + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
    }

    static CommandLine named(String name) {
        CommandLine line;
        try {
            line = new CommandLine(Class.forName("dev.pakfs.cli." + className(name)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
        // No number but a size is a long.
        line.registerConverter(long.class, Sizes::parse);
        line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
        return line;
    }

    static String help(CommandLine line) {
        CommandSpec spec = line.getCommandSpec();
        spec.name("pakfs " + spec.name());
        spec.usageMessage()
                .width(100)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .synopsisHeading("%nUsage: ")
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .footerHeading("%nExamples:%n");
        return line.setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    static String overview() {
        var commands = new StringBuilder();
        for (String name : NAMES) {
            commands.append(String.format(
                    "  %-10s %s\n",
                    name, named(name).getCommandSpec().usageMessage().header()[0]));
        }
        return """
                Mount an Unreal Engine build as a directory, or look inside it.

                Usage: pakfs COMMAND [OPTIONS] ...

                %s
                pakfs COMMAND --help gives a command's options; pakfs --version gives the version.

                Exit codes: 0 done, 1 the answer is no, 2 wrong usage, 3 a source is missing, damaged or
                unsupported, 4 a key is missing or wrong, 5 the mount or an output could not be made.

                Examples:
                  pakfs mount Game/Content/Paks mnt --fileopen-log open.log
                  pakfs which Game/Config/DefaultGame.ini Game/Content/Paks
                  pakfs unmount mnt
                """.formatted(commands);
    }
}
