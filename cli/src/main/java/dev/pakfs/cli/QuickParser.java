package dev.pakfs.cli;

import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Sizes;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;

/**
 * Reads a plain, correct command line into its command, since picocli takes longer to start than most commands take to
 * run. It gives up on all else: mistakes, help, joined options and {@code --name=value}. picocli then starts afresh, so it
 * alone decides what is wrong, and what to say of it.
 */
final class QuickParser {
    private final OptionTable table;
    private final Subcommand command;
    private final Set<OptionTable.Row> given = Collections.newSetFromMap(new IdentityHashMap<>());
    private int nextParameter;

    private QuickParser(OptionTable table, Subcommand command) {
        this.table = table;
        this.command = command;
    }

    /** The command with its arguments in it, or empty if the line is one for picocli. */
    static Optional<Subcommand> parse(String name, List<String> arguments) {
        try {
            Optional<OptionTable> table = OptionTable.of(name);
            if (table.isPresent()) {
                Subcommand command = Commands.create(name);
                if (new QuickParser(table.get(), command).read(arguments.iterator())) {
                    return Optional.of(command);
                }
            }
        } catch (IllegalArgumentException | CommandLine.TypeConversionException e) {
            // picocli has the words for a value that does not fit its option.
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the option table of " + name + " does not fit its class", e);
        }
        return Optional.empty();
    }

    private boolean read(Iterator<String> words) throws ReflectiveOperationException {
        boolean optionsEnded = false;
        while (words.hasNext()) {
            String word = words.next();
            boolean isOption = !optionsEnded && word.startsWith("-");
            if (isOption && word.equals("--")) {
                optionsEnded = true;
            } else if (!(isOption ? readOption(word, words) : readParameter(word))) {
                return false;
            }
        }
        return areGivenIfRequired(table.parameters())
                && areGivenIfRequired(table.options().values());
    }

    private boolean readParameter(String word) throws ReflectiveOperationException {
        if (nextParameter == table.parameters().size()) {
            return false;
        }
        OptionTable.Row parameter = table.parameters().get(nextParameter);
        set(parameter, word);
        // A list is the last parameter, and takes all that follow.
        if (parameter.field().getType() != List.class) {
            nextParameter++;
        }
        return true;
    }

    private boolean readOption(String name, Iterator<String> words) throws ReflectiveOperationException {
        OptionTable.Row option = table.options().get(name);
        if (option == null) {
            return false;
        }
        if (option.type().equals("boolean")) {
            set(option, "");
            return true;
        } else if (!words.hasNext()) {
            return false;
        }
        String value = words.next();
        if (value.startsWith("-")) {
            return false;
        }
        set(option, value);
        return true;
    }

    private boolean areGivenIfRequired(Iterable<OptionTable.Row> rows) {
        for (OptionTable.Row row : rows) {
            if (row.isRequired() && !given.contains(row)) {
                return false;
            }
        }
        return true;
    }

    private void set(OptionTable.Row row, String text) throws ReflectiveOperationException {
        Field field = row.field();
        Object owner = row.owner(command);
        Object value = convert(text, row);
        if (field.get(owner) instanceof List<?> earlier) {
            List<Object> values = new ArrayList<>(earlier);
            values.add(value);
            field.set(owner, values);
        } else {
            field.set(owner, value);
        }
        given.add(row);
    }

    private static Object convert(String text, OptionTable.Row row) throws ReflectiveOperationException {
        return switch (row.type()) {
            case "String" -> text;
            case "boolean" -> true;
            case "Path" -> Path.of(text);
            case "long" -> Sizes.parse(text);
            case "int", "Integer" -> Integer.valueOf(text);
            default -> constantNamed(text, row.field().getType());
        };
    }

    private static Object constantNamed(String text, Class<?> type) {
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equalsIgnoreCase(text)) {
                return constant;
            }
        }
        throw new IllegalArgumentException();
    }
}
