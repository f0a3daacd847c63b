package dev.pakfs.game.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The engine's and the game's settings, from the {@code .ini} files that a build ships. */
final class GameConfig {
    // The engine reads its base files, then the project's defaults, and then each platform's.
    private static final Pattern FILE =
            Pattern.compile("(?:.*/)?config/(?:([^/]+)/)?(base|default|)[^/]*(?:engine|game)\\.ini");
    private static final Pattern SECTION = Pattern.compile("\\[(.*)]");
    private static final Pattern SETTING = Pattern.compile("([-+.!]?)\\s*([^=;\\s][^=]*?)\\s*=\\s*(.*)");
    private static final int MAX_LENGTH = 16 << 20;

    // By section and key, in lower case.
    private final Map<List<String>, List<String>> values = new HashMap<>();
    private String section = "";

    /** A file that cannot be read is left out, with a warning. */
    GameConfig(Tree tree, Consumer<String> warnings) {
        Map<String, Entry> inOrder = new TreeMap<>();
        for (int file = Tree.ROOT + 1; file < tree.nodeLimit(); file++) {
            if (tree.isFile(file)
                    && Names.fold(new String(tree.name(file), UTF_8)).endsWith(".ini")) {
                Matcher path = FILE.matcher(Names.fold(tree.path(file)));
                if (path.matches()) {
                    int rank =
                            path.group(2).equals("base") ? 0 : path.group(2).isEmpty() || path.group(1) != null ? 2 : 1;
                    inOrder.put(rank + path.group(), tree.entry(file));
                }
            }
        }
        for (Entry entry : inOrder.values()) {
            section = "";
            try (Content content = entry.open()) {
                TextFile.forEachLine(content, entry.path(), MAX_LENGTH, line -> apply(line.strip()));
            } catch (PakfsException e) {
                warnings.accept(e.getMessage() + " Its settings are not used.");
            }
        }
    }

    /** The values of a setting: one, or several for an array. */
    List<String> get(String sectionName, String key) {
        return values.getOrDefault(List.of(Names.fold(sectionName), Names.fold(key)), List.of());
    }

    /** A sign before the key adds to an array, removes from it or clears it. */
    private void apply(String line) {
        Matcher header = SECTION.matcher(line);
        Matcher setting = SETTING.matcher(line);
        if (header.matches()) {
            section = Names.fold(header.group(1));
        } else if (setting.matches()) {
            List<String> list =
                    values.computeIfAbsent(List.of(section, Names.fold(setting.group(2))), key -> new ArrayList<>());
            String value = setting.group(3);
            switch (setting.group(1)) {
                case "+", "." -> list.add(value);
                case "-" -> list.remove(value);
                case "!" -> list.clear();
                default -> {
                    list.clear();
                    list.add(value);
                }
            }
        }
    }
}
