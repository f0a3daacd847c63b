package dev.pakfs.vfs.tree;

/**
 * One entry that claims a path, and whether it wins.
 *
 * @param lostTie whether only the containers' names put it below the winner
 */
public record Claim(Entry entry, Verdict verdict, boolean lostTie) {
    /** The outcomes of the engine's rules. */
    public enum Verdict {
        WINS,
        SHADOWED,
        /** It is a delete record. */
        DELETES,
        /** A delete record of higher priority hides it. */
        DELETED,
        /** It has the path, but another chunk id than the game asks for, so it overrides nothing. */
        OTHER_CHUNK,
        /** It is a package in a pak, and the game takes that package from IoStore. */
        IGNORED
    }
}
