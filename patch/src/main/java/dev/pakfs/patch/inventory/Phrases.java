package dev.pakfs.patch.inventory;

import java.util.List;

/** Counts and lists in sentences. */
public final class Phrases {
    private static final int FEW = 3;

    private Phrases() {}

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "a, b, c and 7 more". */
    public static String firstFew(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(FEW, names.size())));
        return names.size() <= FEW ? first : first + " and " + (names.size() - FEW) + " more";
    }
}
