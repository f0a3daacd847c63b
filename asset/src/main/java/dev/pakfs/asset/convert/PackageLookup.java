package dev.pakfs.asset.convert;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ScriptObjects;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;

/** What a conversion needs to know of the build around a package. Packages are known by id. */
public interface PackageLookup {
    /** No build at all. */
    PackageLookup NONE = new PackageLookup() {};

    static PackageLookup of(PackageGraph graph) {
        return new PackageLookup() {
            @Override
            public ScriptObjects scriptObjects() throws PakfsException {
                return graph.scriptObjects();
            }

            @Override
            public Optional<CookedPackage> open(long id) throws PakfsException {
                PackageNode node = graph.withId(id);
                return graph.isPresent(node) ? Optional.of(graph.open(node)) : Optional.empty();
            }

            @Override
            public Optional<long[]> listedImports(long id) {
                return graph.listedImports(id);
            }

            @Override
            public Optional<String> name(long id) {
                return Optional.of(graph.name(graph.withId(id))).filter(name -> CityHash.id(name) == id);
            }
        };
    }

    /** Asks another build for what this one lacks. */
    default PackageLookup orElse(PackageLookup other) {
        PackageLookup first = this;
        return new PackageLookup() {
            @Override
            public ScriptObjects scriptObjects() throws PakfsException {
                return first.scriptObjects().isEmpty() ? other.scriptObjects() : first.scriptObjects();
            }

            @Override
            public Optional<CookedPackage> open(long id) throws PakfsException {
                Optional<CookedPackage> own = first.open(id);
                return own.isPresent() ? own : other.open(id);
            }

            @Override
            public Optional<long[]> listedImports(long id) {
                return first.listedImports(id).or(() -> other.listedImports(id));
            }

            @Override
            public Optional<String> name(long id) {
                return first.name(id).or(() -> other.name(id));
            }
        };
    }

    default ScriptObjects scriptObjects() throws PakfsException {
        return ScriptObjects.NONE;
    }

    /** Empty if the build lacks the package. The caller closes it. */
    default Optional<CookedPackage> open(long id) throws PakfsException {
        return Optional.empty();
    }

    /** The ids that a container header lists as the package's imports, in their order. */
    default Optional<long[]> listedImports(long id) {
        return Optional.empty();
    }

    default Optional<String> name(long id) {
        return header(id).map(PackageHeader::name).filter(name -> CityHash.id(name) == id);
    }

    /** Empty if the package is missing or cannot be parsed, either of which a conversion can do without. */
    default Optional<PackageHeader> header(long id) {
        try (CookedPackage cooked = open(id).orElse(null)) {
            return Optional.ofNullable(cooked).map(CookedPackage::header);
        } catch (PakfsException e) {
            return Optional.empty();
        }
    }
}
