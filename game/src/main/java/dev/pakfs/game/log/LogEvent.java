package dev.pakfs.game.log;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one line of a log says: of a fileopen log, an order file or a trace.
 *
 * @param subject a path or a package name, as it was logged
 * @param candidate whether it only lay in a range that was read
 * @param container the layer that supplied it, or empty
 * @param time null except in a trace
 * @param number its place as the line gives it, or -1
 */
public record LogEvent(
        Kind kind,
        String subject,
        boolean candidate,
        String container,
        @Nullable Instant time,
        long number) {
    private static final int MAX_LINE_LENGTH = 1 << 20;
    private static final int TRACE_VERSION = 1;
    private static final int MAX_DIGITS = 18;
    private static final String DOUBLE_QUOTES = "\"\u201C\u201D\u201E\u00AB\u00BB";
    private static final String SINGLE_QUOTES = "'\u2018\u2019";
    private static final String SEPARATORS = " \t,;|";
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    enum Kind {
        OPEN,
        READ,
        MISSING,
        /** A line of a trace that is cut off, or not understood. */
        BROKEN
    }

    /** In order, and without the lines that only repeat an earlier one. */
    public static List<LogEvent> readAll(Path log) throws PakfsException {
        var reader = new Reader(log);
        TextFile.forEachLine(log, MAX_LINE_LENGTH, reader::add);
        List<LogEvent> events = reader.events;
        // The packers go by the numbers. Logs that were joined repeat them, and then only the lines' order is left.
        long numbers = events.stream()
                .mapToLong(LogEvent::number)
                .filter(number -> number >= 0)
                .distinct()
                .count();
        if (numbers == events.size() && !reader.repeats) {
            events.sort(Comparator.comparingLong(LogEvent::number));
        }
        return events;
    }

    private static final class Reader {
        final Path log;
        final List<LogEvent> events = new ArrayList<>();
        final Set<String> seen = new HashSet<>();
        boolean repeats;

        Reader(Path log) {
            this.log = log;
        }

        void add(String text) throws PakfsException {
            String line = text.strip();
            if (line.startsWith("{")) {
                addTraced(line);
            } else if (events.isEmpty() && (line.equals("[") || line.startsWith("[{"))) {
                throw refusal("it is a JSON array", "Save the trace with one object a line, as jq -c '.[]' does");
            } else if (!line.startsWith("#")
                    && !line.startsWith("//")
                    && skip(line, 0, SEPARATORS + DOUBLE_QUOTES) < line.length()) {
                add(listed(line));
            }
        }

        private void addTraced(String line) throws PakfsException {
            try {
                JsonObject event = JsonParser.parseString(line).getAsJsonObject();
                String version = text(event, "v");
                if (!version.isEmpty() && Double.parseDouble(version) > TRACE_VERSION) {
                    throw refusal("it is a trace of a later format", "Use a newer pakfs");
                }
                // Executables and the containers themselves are no part of the merged files.
                if (!isSet(event, "staged")
                        && !(event.has("file") && text(event, "path").isEmpty())) {
                    add(traced(event, line));
                }
            } catch (JsonParseException | NumberFormatException e) {
                add(broken(line));
            }
        }

        private void add(LogEvent event) {
            // A read tells nothing new of a file that was opened, and must not make a candidate certain.
            boolean known = event.kind == Kind.READ && seen.contains(key(Kind.OPEN, true, event));
            if (!known && seen.add(key(event.kind == Kind.READ ? Kind.OPEN : event.kind, event.candidate, event))) {
                events.add(event);
            } else {
                repeats = true;
            }
        }

        private PakfsException refusal(String problem, String remedy) {
            return new PakfsException(PakfsException.Kind.UNSUPPORTED, log, problem, remedy);
        }

        private static String key(Kind kind, boolean candidate, LogEvent event) {
            return kind + (candidate ? "?" : "!") + event.container + "/" + event.subject;
        }
    }

    private static LogEvent traced(JsonObject event, String line) {
        Kind kind = switch (word(event, "op")) {
            case "open", "" -> Kind.OPEN;
            case "read" -> Kind.READ;
            case "missing" -> Kind.MISSING;
            default -> Kind.BROKEN;
        };
        String path = text(event, "path");
        return kind == Kind.BROKEN || path.isEmpty()
                ? broken(line)
                : new LogEvent(kind, path, isSet(event, "candidate"), text(event, "container"), timeOf(event), -1);
    }

    /** Tools that rewrite a trace put a space for the T, and leave out the zone or its colon. */
    private static @Nullable Instant timeOf(JsonObject event) {
        try {
            return TIME.parse(text(event, "time").strip().replace(' ', 'T'), Instant::from);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static boolean isSet(JsonObject event, String field) {
        return word(event, field).equals("true");
    }

    private static String word(JsonObject event, String field) {
        return Names.fold(text(event, field).strip());
    }

    private static LogEvent broken(String line) {
        return new LogEvent(Kind.BROKEN, line, false, "", null, -1);
    }

    private static String text(JsonObject event, String field) {
        JsonElement value = event.get(field);
        return value != null && value.isJsonPrimitive() ? value.getAsString() : "";
    }

    /** A subject, quoted or not, and perhaps a number. A spreadsheet adds separators, and quotes around it all. */
    private static LogEvent listed(String line) {
        int start = skip(line, 0, SEPARATORS);
        int end = skipBack(line, line.length(), SEPARATORS + DOUBLE_QUOTES);
        int digits = skipBack(line, end, "0123456789");
        String quotes = SINGLE_QUOTES.indexOf(line.charAt(start)) >= 0 ? SINGLE_QUOTES : DOUBLE_QUOTES;
        int before = skipBack(line, digits, SEPARATORS + quotes);
        // Digits inside the quotes end the name.
        boolean open = quotes.indexOf(line.charAt(start)) >= 0 && skipBack(line, digits, SEPARATORS) == before;
        long number = -1;
        if (digits < end && end - digits <= MAX_DIGITS && before < digits && before > start && !open) {
            number = Long.parseLong(line, digits, end, 10);
            end = before;
        }
        start = skip(line, start, quotes + " ");
        end = Math.max(start, skipBack(line, end, quotes));
        return new LogEvent(Kind.OPEN, line.substring(start, end), false, "", null, number);
    }

    private static int skip(String line, int from, String characters) {
        int at = from;
        while (at < line.length() && characters.indexOf(line.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private static int skipBack(String line, int from, String characters) {
        int at = from;
        while (at > 0 && characters.indexOf(line.charAt(at - 1)) >= 0) {
            at--;
        }
        return at;
    }
}
