package dev.pakfs.game.source;

import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Layer.Priority;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The engine's order: a base for where a container lies, plus a bonus if its name marks it as a patch. */
public final class Priorities {

    private static final long GAME_CONTENT = 3;
    private static final long MAX_PATCH_NUMBER = 999_999_999_999L;
    private static final Pattern PATCH = Pattern.compile("(?:.*_\\+?0*(\\d+)|.*)_p", Pattern.DOTALL);

    private Priorities() {}

    /** {@code file} is absolute, or a bare name for ordinary game content. */
    public static Priority ofContainer(Path file) {
        return ofContainer(file.toString());
    }

    public static Priority ofContainer(String file) {
        List<String> segments = Names.segments(Names.fold(file));
        List<String> folders = segments.subList(0, segments.size() - 1);
        int paks = folders.lastIndexOf("paks");
        String above = paks >= 1 ? folders.get(paks - 1) : "";
        String project = paks >= 2 && above.equals("content") ? folders.get(paks - 2) : "";
        boolean directlyInPaks = paks == folders.size() - 1;
        // A mod need not be named as a patch.
        boolean mod = folders.subList(Math.max(0, paks >= 0 ? paks + 1 : folders.size() - 1), folders.size()).stream()
                .anyMatch(folder -> folder.contains("mods"));
        if (above.equals("saved")) {
            return withBonus(1, "1 for Saved", mod, file);
        } else if (project.equals("engine")) {
            return withBonus(2, "2 for the engine's content", mod, file);
        } else if (!project.isEmpty()
                && directlyInPaks
                && segments.get(paks + 1).startsWith(project + "-")) {
            return withBonus(4, "4 for the project's own name", mod, file);
        }
        return withBonus(GAME_CONTENT, "3 for game content", mod, file);
    }

    /** Whether a layer is a container that ranks as ordinary game content, with nothing in its name that raises it. */
    public static boolean isPlainName(Layer layer) {
        return layer.container().addressing() != Container.Addressing.LOOSE
                && layer.priority().value() == GAME_CONTENT
                && bonus(layer.name()) == 0;
    }

    /** A container's name with the lowest patch number that ranks it above a rival. */
    public static String nameAbove(String name, Priority rival) {
        long number = Math.floorDiv(Math.max(0, rival.value() - GAME_CONTENT), 100);
        return ContainerFiles.stem(name).replaceFirst("(_\\d+)?_[pP]$", "") + (number == 0 ? "" : "_" + number) + "_P"
                + ContainerFiles.extension(name);
    }

    /** A staged file of a patch takes the place of the build's own. */
    static Priority ofStagedReplacement() {
        return new Priority(GAME_CONTENT + 100, "it replaces the staged file", true);
    }

    static Priority byHand(long value) {
        return new Priority(value, "set by hand", true);
    }

    /** A folder's containers move together, so that ordinary game content gets the value. */
    static Priority inFolderByHand(long value, String file) {
        Priority usual = ofContainer(file);
        return new Priority(usual.value() - GAME_CONTENT + value, usual.reason() + ", moved by hand", true);
    }

    /** {@code place} counts the loose folders that were named before this one. */
    static Priority ofLooseFolder(int place) {
        return new Priority(Priority.LOOSE + place, "loose files lie above all containers", true);
    }

    /** Whether the engine's 32-bit arithmetic would wrap. */
    static boolean overflows(String file) {
        return bonus(file) > Integer.MAX_VALUE - 4;
    }

    private static Priority withBonus(long base, String reason, boolean mod, String file) {
        long bonus = bonus(file);
        String suffix = bonus == 100 ? "_P" : "_" + (bonus / 100 - 1) + "_P";
        return new Priority(
                base + bonus, bonus == 0 ? reason : reason + " + " + bonus + " for " + suffix, mod || bonus > 0);
    }

    private static long bonus(String file) {
        List<String> names = Names.segments(Names.fold(file));
        Matcher patch = PATCH.matcher(ContainerFiles.stem(names.get(names.size() - 1)));
        if (!patch.matches()) {
            return 0;
        }
        String digits = patch.group(1) == null ? "0" : patch.group(1);
        return 100 * (1 + (digits.length() > 12 ? MAX_PATCH_NUMBER : Long.parseLong(digits)));
    }
}
