package dev.pakfs.cli;

import dev.pakfs.cli.options.Subcommand;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which field of a command each option and parameter goes into. {@link OptionTableWriter} writes it during the
 * build, so that {@link QuickParser} need not read annotations.
 *
 * @param parameters in the order of the command line
 */
record OptionTable(Map<String, Row> options, List<Row> parameters) {
    /** It has a constant for each command, with the table's text. A resource would have the JVM open the jars. */
    static final String GENERATED_CLASS = "dev.pakfs.cli.OptionTableTexts";

    /**
     * One option or parameter, and a line of the table's text.
     *
     * @param names empty for a parameter
     * @param type the simple name of the class of its values
     * @param fields those of the mixins that lead to it and then its own, each as {@code Class#field}
     */
    record Row(List<String> names, boolean isRequired, String type, List<String> fields) {
        String toLine() {
            return String.join(
                    "\t", String.join(" ", names), String.valueOf(isRequired), type, String.join(" ", fields));
        }

        private static Row fromLine(String line) {
            String[] cells = line.split("\t", -1);
            return new Row(words(cells[0]), Boolean.parseBoolean(cells[1]), cells[2], words(cells[3]));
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

    /** Empty if the classes were compiled without that step of the build, as an IDE does. */
    static Optional<OptionTable> of(String command) throws ReflectiveOperationException {
        Class<?> texts = Class.forName(OptionTable.class.getModule(), GENERATED_CLASS);
        return texts == null
                ? Optional.empty()
                : Optional.of(parse((String) texts.getField(command).get(null)));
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
