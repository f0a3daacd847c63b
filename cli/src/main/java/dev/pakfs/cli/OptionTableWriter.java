package dev.pakfs.cli;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.V17;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A step of the build: it writes each command's {@link OptionTable}, from what picocli finds in its annotations. */
public final class OptionTableWriter {
    private OptionTableWriter() {}

    /** The argument is the folder of the compiled classes. */
    public static void main(String[] arguments) throws IOException {
        String path = OptionTable.GENERATED_CLASS.replace('.', '/');
        var texts = new ClassWriter(0);
        texts.visit(V17, ACC_FINAL | ACC_SYNTHETIC, path, null, "java/lang/Object", null);
        for (String name : Commands.names()) {
            String text = table(Commands.named(name).getCommandSpec());
            texts.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, name, "Ljava/lang/String;", null, text);
        }
        Files.write(Path.of(arguments[0], path + ".class"), texts.toByteArray());
    }

    /** Help is left out, so that picocli gets every line that asks for it. */
    private static String table(CommandSpec command) {
        Class<?> type = command.userObject().getClass();
        Stream<OptionSpec> options = command.options().stream().filter(option -> !option.usageHelp());
        return Stream.<ArgSpec>concat(command.positionalParameters().stream(), options)
                .map(argument -> new OptionTable.Row(
                                argument instanceof OptionSpec option ? List.of(option.names()) : List.of(),
                                argument.required(),
                                argument.auxiliaryTypes()[0].getSimpleName(),
                                pathTo((Field) argument.userObject(), type))
                        .toLine())
                .collect(joining("\n"));
    }

    /** The mixins that lead from a class to a field, and then the field. Empty if the class has no such field. */
    private static List<String> pathTo(Field wanted, Class<?> from) {
        List<String> path = new ArrayList<>();
        for (Class<?> type = from; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                List<String> rest =
                        field.isAnnotationPresent(Mixin.class) ? pathTo(wanted, field.getType()) : List.of();
                if (field.equals(wanted) || !rest.isEmpty()) {
                    path.add(type.getName() + "#" + field.getName());
                    path.addAll(rest);
                    return path;
                }
            }
        }
        return path;
    }
}
