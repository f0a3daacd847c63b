package dev.pakfs.vfs.tree;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of the files that make up a container: {@code X.pak} with its {@code X.sig}, and {@code X.utoc} with its
 * partitions {@code X.ucas}, {@code X_s1.ucas} and so on. A name may have folders before it, and any letter case.
 */
public final class ContainerFiles {
    public static final String PAK = ".pak";
    public static final String SIGNATURE = ".sig";
    public static final String TOC = ".utoc";
    public static final String DATA = ".ucas";

    /** What follows the stem in the names of a container's files, up to the second partition. */
    public static final List<String> USUAL_SUFFIXES = List.of(PAK, TOC, DATA, partitionSuffix(1), SIGNATURE);

    private static final Pattern PARTITION_NUMBER = Pattern.compile("_[sS]\\d+$");

    private static final Pattern PAKCHUNK = Pattern.compile("(?i)(?:.*/)?pakchunk(\\d{1,9})[^/]*");

    private ContainerFiles() {}

    /** The number after a leading {@code pakchunk} in the file's name. */
    public static OptionalInt pakchunk(String name) {
        Matcher number = PAKCHUNK.matcher(name);
        return number.matches() ? OptionalInt.of(Integer.parseInt(number.group(1))) : OptionalInt.empty();
    }

    /** In lower case and with its dot, or empty. */
    public static String extension(String name) {
        return Names.fold(name.substring(stem(name).length()));
    }

    /** The name without its extension. */
    public static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
    }

    /** What the names of one container's files share: the stem, less a partition's number. */
    public static String sharedStem(String name) {
        return extension(name).equals(DATA)
                ? PARTITION_NUMBER.matcher(stem(name)).replaceFirst("")
                : stem(name);
    }

    /** What follows the stem in the name of a partition, counted from 0. */
    public static String partitionSuffix(int partition) {
        return partition == 0 ? DATA : "_s" + partition + DATA;
    }

    /** Whether a user can name a container by this file. */
    public static boolean namesContainer(String name) {
        return List.of(PAK, TOC, DATA).contains(extension(name));
    }

    /** Whether the file is any of a container's, its signature included. */
    public static boolean belongsToContainer(String name) {
        return List.of(PAK, TOC, DATA, SIGNATURE).contains(extension(name));
    }

    /** Whether it is {@code global.utoc}, the one IoStore container that the engine opens without a pak beside it. */
    public static boolean isGlobalToc(String name) {
        return Names.fold("/" + name).endsWith("/global" + TOC);
    }
}
