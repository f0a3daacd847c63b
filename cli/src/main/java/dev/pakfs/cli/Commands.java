package dev.pakfs.cli;

import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Sizes;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The table of commands, and the look of their help. Only the one that is asked for is ever loaded. */
final class Commands {
    /** The commands of one package below this one. The class of {@code ls} is {@code LsCommand}, and so on. */
    private record CommandGroup(String packageName, String title, List<String> names) {}

    private static final List<CommandGroup> GROUPS = List.of(
            new CommandGroup("mounting", "Mounts", List.of("mount", "unmount", "status", "layer", "run", "doctor")),
            new CommandGroup("files", "Files", List.of("ls", "cat", "extract", "info", "which", "conflicts", "verify")),
            new CommandGroup("packages", "Packages", List.of("show", "inspect", "deps", "why", "check", "unused")),
            new CommandGroup("reporting", "Recorded runs", List.of("report")),
            new CommandGroup("patching", "Patches", List.of("pack", "snapshot", "diff", "patch", "merge")),
            new CommandGroup("publishing", "Published builds", List.of("publish", "store", "download")));

    /** Not a lambda: one of an interface of picocli's would keep all its converters out of the JVM's class archive. */
    private static final class SizeConverter implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Sizes.parse(text);
        }
    }

    private Commands() {}

    static List<String> names() {
        List<String> names = new ArrayList<>();
        for (CommandGroup group : GROUPS) {
            names.addAll(group.names);
        }
        return names;
    }

    private static Class<?> classOf(String name) {
        String simpleName = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
        for (CommandGroup group : GROUPS) {
            if (group.names.contains(name)) {
                String className = "dev.pakfs.cli." + group.packageName + "." + simpleName;
                return Class.forName(Commands.class.getModule(), className);
            }
        }
        throw new IllegalArgumentException(name);
    }

    /** A command with no arguments in it yet. */
    static Subcommand create(String name) throws ReflectiveOperationException {
        Constructor<?> constructor = classOf(name).getDeclaredConstructor();
        constructor.setAccessible(true);
        return (Subcommand) constructor.newInstance();
    }

    static CommandLine named(String name) {
        var line = new CommandLine(classOf(name));
        // Every option of type long is a size.
        line.registerConverter(long.class, new SizeConverter());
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
        for (CommandGroup group : GROUPS) {
            commands.append('\n').append(group.title).append(":\n");
            for (String name : group.names) {
                commands.append(String.format(
                        "  %-10s %s\n",
                        name, classOf(name).getAnnotation(Command.class).header()[0]));
            }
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
