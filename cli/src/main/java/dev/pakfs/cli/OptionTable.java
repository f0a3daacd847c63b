package dev.pakfs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.cli.options.Subcommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which field of a command each option and parameter goes into. {@link OptionTableWriter} makes a resource of it during the
 * build, so that {@link QuickParser} need not read annotations.
 *
 * @param parameters in the order of the command line
 */
record OptionTable(Map<String, Row> options, List<Row> parameters) {
    /**
     * One option or parameter, and a line of the resource.
     *
     * @param names empty for a parameter
     * @param fields those of the mixins that lead to it and then its own, each as {@code Class#field}
     */
    record Row(List<String> names, boolean isRequired, List<String> fields) {
        String toLine() {
            return String.join("\t", String.join(" ", names), String.valueOf(isRequired), String.join(" ", fields));
        }

        private static Row fromLine(String line) {
            String[] cells = line.split("\t", -1);
            return new Row(words(cells[0]), Boolean.parseBoolean(cells[1]), words(cells[2]));
        }

        private static List<String> words(String cell) {
            return cell.isEmpty() ? List.of() : List.of(cell.split(" ", -1));
        }

        Field field() throws ReflectiveOperationException {
            return fieldNamed(fields.get(fields.size() - 1));
        }

        /** The command, or that mixin of it which has the field. */
        Object owner(Subcommand command) throws ReflectiveOperationException {
            Object owner = command;
            for (String mixin : fields.subList(0, fields.size() - 1)) {
                owner = fieldNamed(mixin).get(owner);
            }
            return owner;
        }

        private static Field fieldNamed(String name) throws ReflectiveOperationException {
            String[] parts = name.split("#", -1);
            Field field = Class.forName(parts[0]).getDeclaredField(parts[1]);
            field.setAccessible(true);
            return field;
        }
    }

    static String resourceName(String command) {
        return "dev/pakfs/cli/" + command + ".options";
    }

    /** Empty if the classes were compiled without that step of the build, as an IDE does. */
    static Optional<OptionTable> of(String command) {
        try (InputStream resource = OptionTable.class.getModule().getResourceAsStream(resourceName(command))) {
            return resource == null ? Optional.empty() : Optional.of(parse(new String(resource.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static OptionTable parse(String text) {
        var table = new OptionTable(new HashMap<>(), new ArrayList<>());
        for (String line : text.split("\n", -1)) {
            Row row = Row.fromLine(line);
            if (row.names.isEmpty()) {
                table.parameters.add(row);
            }
            for (String name : row.names) {
                table.options.put(name, row);
            }
        }
        return table;
    }
}
