package dev.pakfs.asset.object;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.object.schema.Mappings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The engine versions that a package may be of. A shipping package does not state its own.
 *
 * @param newestFirst never empty
 * @param doubts what the user should know about this choice
 */
record EngineCandidates(List<EngineVersion> newestFirst, List<String> doubts) {
    /** {@code possible} is what the package's header and its container allow, oldest first. */
    static EngineCandidates of(
            List<EngineVersion> possible, PackageHeader header, @Nullable EngineVersion stated, Mappings mappings) {
        if (stated != null) {
            return new EngineCandidates(
                    List.of(stated),
                    possible.isEmpty() || possible.contains(stated)
                            ? List.of()
                            : List.of("It is read as UE " + stated + " because of --engine, but its header is of UE "
                                    + possible.stream().map(String::valueOf).collect(Collectors.joining(" or "))
                                    + "."));
        } else if (possible.isEmpty()) {
            EngineVersion nearest = nearestTo(header);
            return new EngineCandidates(
                    List.of(nearest),
                    List.of("It was not cooked by a release from UE 4.26 to 6.0, and is read as UE " + nearest
                            + ". To read it as another, give --engine."));
        }
        List<EngineVersion> candidates = new ArrayList<>(possible);
        if (possible.stream().anyMatch(engine -> engine.packageVersion().ue5() == mappings.ue5Version())) {
            candidates.removeIf(engine -> engine.packageVersion().ue5() != mappings.ue5Version());
        }
        Collections.reverse(candidates);
        return new EngineCandidates(candidates, List.of());
    }

    /** The first release whose object version is not below the header's. */
    private static EngineVersion nearestTo(PackageHeader header) {
        int ue5 = header instanceof LegacyHeader legacy
                ? legacy.summary().version().ue5()
                : 0;
        return EngineVersion.where(engine -> engine.packageVersion().ue5() >= ue5).stream()
                .findFirst()
                .orElse(EngineVersion.UE6_0);
    }
}
