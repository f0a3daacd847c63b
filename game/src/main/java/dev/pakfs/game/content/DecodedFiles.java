package dev.pakfs.game.content;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.media.ExportMedia;
import dev.pakfs.asset.media.MediaFile;
import dev.pakfs.asset.media.PackageMedia;
import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.source.Build;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of the decoded view: JSON for each package and data file, and a package's pictures and sounds beside it. */
final class DecodedFiles implements FileGenerator {
    private static final String JSON = ".json";
    // The most that follows a header's name: an export's name, ".slices" and the extension.
    private static final int MAX_SUFFIX_PARTS = 3;

    private final StoredPackages packages;
    private final ViewSettings settings;
    private final GeneratedBytesCache cache;
    private volatile @Nullable ObjectDecoder decoder;

    DecodedFiles(Build build, ViewSettings settings, GeneratedBytesCache cache) {
        this.packages = new StoredPackages(build);
        this.settings = settings;
        this.cache = cache;
    }

    @Override
    public Role role(int storedFile) {
        String name = packages.name(storedFile);
        PackageFile part = PackageFile.of(name).orElse(null);
        if (part == null) {
            return DataFile.of(name).isPresent() ? Role.REPLACED : Role.STORED;
        } else if (part.isHeader()) {
            return Role.REPLACED;
        }
        // An optional segment has exports of its own, which the package's JSON lacks.
        return part.suffix().startsWith(".o.")
                        || packages.headerOf(storedFile, part).isEmpty()
                ? Role.STORED
                : Role.HIDDEN;
    }

    @Override
    public String mainName(String storedName) {
        return storedName + JSON;
    }

    @Override
    public List<String> possibleSources(String name) {
        List<String> sources = new ArrayList<>();
        for (int dot = name.lastIndexOf('.');
                dot > 0 && sources.size() < MAX_SUFFIX_PARTS;
                dot = name.lastIndexOf('.', dot - 1)) {
            sources.add(name.substring(0, dot));
        }
        return sources;
    }

    @Override
    public List<String> furtherNames(int storedFile) throws PakfsException {
        String name = packages.name(storedFile);
        if (DataFile.of(name).isPresent()) {
            return List.of();
        }
        try (CookedPackage cooked = packages.open(storedFile)) {
            List<String> names = new ArrayList<>();
            for (ExportMedia media : media(storedFile, cooked)) {
                media.files().forEach(file -> names.add(name + file.suffix()));
            }
            return names;
        } catch (PakfsException e) {
            if (StoredPackages.mayPass(e)) {
                throw e;
            }
            // One package must not keep its folder from being listed.
            packages.warnOnce(e.reading(packages.path(storedFile)).getMessage());
            return List.of();
        }
    }

    private List<ExportMedia> media(int header, CookedPackage cooked) throws PakfsException {
        // Bulk data is found by the package's name, which leads to other files if this one is not the one that loads.
        return PackageMedia.mayHaveAny(cooked.header()) && packages.isLoaded(header)
                ? PackageMedia.find(packages.graph(), packages.node(header), cooked)
                : List.of();
    }

    @Override
    public Content open(int storedFile, String name) throws PakfsException {
        return Content.of(cache.get(List.of(this, storedFile, name), () -> generate(storedFile, name)));
    }

    private byte[] generate(int storedFile, String name) throws PakfsException {
        String storedName = packages.name(storedFile);
        Optional<DataFile> data = DataFile.of(storedName);
        if (data.isPresent()) {
            return dataJson(storedFile, data.get());
        }
        String suffix = name.substring(storedName.length());
        try (CookedPackage cooked = packages.open(storedFile)) {
            if (suffix.equals(JSON)) {
                return decoder().decode(packages.node(storedFile), cooked).json();
            }
            MediaFile file = media(storedFile, cooked).stream()
                    .flatMap(media -> media.files().stream())
                    .filter(each -> each.suffix().equals(suffix))
                    .findFirst()
                    .orElseThrow();
            return file.generator().bytes();
        } catch (PakfsException e) {
            if (suffix.equals(JSON) && packages.isUnparsable(storedFile, e)) {
                return errorJson(storedFile, e);
            }
            throw e;
        }
    }

    private byte[] dataJson(int storedFile, DataFile kind) throws PakfsException {
        byte[] bytes;
        try (Content content = packages.entry(storedFile).open()) {
            bytes = DataFile.bytesOf(content, packages.path(storedFile));
        }
        try {
            return kind.json(bytes, packages.path(storedFile));
        } catch (PakfsException e) {
            return errorJson(storedFile, e);
        }
    }

    /** A file that makes no sense says so in its JSON, so that programs which read the whole view can go on. */
    private byte[] errorJson(int storedFile, PakfsException failure) {
        packages.warnOnce(failure.getMessage());
        return JsonOutput.document(json -> {
            json.writeStringField("path", packages.path(storedFile));
            json.writeStringField("error", failure.problem());
        });
    }

    /** Made on first use, since it needs the package graph, which a mount should not wait for. */
    private ObjectDecoder decoder() {
        ObjectDecoder known = decoder;
        if (known == null) {
            known = new ObjectDecoder(
                    packages.graph(),
                    requireNonNullElse(settings.mappings(), Mappings.NONE),
                    settings.engine(),
                    packages::warnOnce);
            decoder = known;
        }
        return known;
    }
}
