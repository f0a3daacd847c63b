package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.ScriptObjects;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An imported object by its names.
 *
 * @param chain from its package down to the object itself
 * @param type the chain of its class; empty if that is not known
 */
public record ObjectName(List<String> chain, List<String> type) {
    static final String CORE = "/Script/CoreUObject";

    public static ObjectName ofPackage(String name) {
        return new ObjectName(List.of(name), coreClass("Package"));
    }

    public static List<String> coreClass(String name) {
        return List.of(CORE, name);
    }

    public static List<String> join(List<String> outer, List<String> inner) {
        return Stream.concat(outer.stream(), inner.stream()).toList();
    }

    static String last(List<String> chain) {
        return chain.get(chain.size() - 1);
    }

    /** Empty if the game has no native object with this hash. */
    public static Optional<ObjectName> ofScript(ScriptObjects scripts, long hash) {
        return Optional.ofNullable(scripts.row(hash))
                .map(row -> ofScript(
                        scripts.chain(hash),
                        scripts.isClass(hash),
                        scripts.row(row.outer()) != null && scripts.isClass(row.outer()),
                        scripts.chain(row.defaultObjectOf())));
    }

    /** The script objects store no classes, so the kind of a native object is told by its place and its name. */
    static ObjectName ofScript(List<String> chain, boolean isClass, boolean isInClass, List<String> defaultObjectOf) {
        String name = last(chain);
        if (chain.size() == 1) {
            return ofPackage(name);
        } else if (isClass) {
            return new ObjectName(chain, coreClass("Class"));
        } else if (chain.size() > 2) {
            return new ObjectName(chain, isInClass ? coreClass("Function") : List.of());
        } else if (!defaultObjectOf.isEmpty()) {
            return new ObjectName(chain, defaultObjectOf);
        } else if (name.endsWith("__DelegateSignature")) {
            return new ObjectName(chain, coreClass("DelegateFunction"));
        }
        return new ObjectName(chain, coreClass(name.matches("E[A-Z].*") ? "Enum" : "ScriptStruct"));
    }
}
