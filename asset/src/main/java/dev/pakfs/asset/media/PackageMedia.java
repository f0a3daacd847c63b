package dev.pakfs.asset.media;

import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.pixel.Png;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the textures and sounds of one package, and names their files. It reads their tables, and decodes nothing. */
public final class PackageMedia {
    private static final String TEXTURE = "texture";
    private static final String SOUND = "sound";
    private static final String VOLUME_TEXTURE = "VolumeTexture";
    private static final String SOUND_WAVE = "SoundWave";
    private static final int MAX_NAME_IN_SUFFIX = 64;

    /** Games derive classes of their own, and without the global container a class is known only as "#" and a hash. */
    private static final Pattern TEXTURE_CLASS = Pattern.compile("(?i)[^.]*(?:#|\\..*(?:Texture|Atlas)).*");

    private static final Pattern SOUND_CLASS = Pattern.compile("(?i)[^.]*(?:#|\\..*SoundWave).*");

    private final CookedPackage cooked;
    private final PackageHeader header;
    private final Linker linker;
    private final PayloadFiles files;
    private final String assetName;
    private final Set<String> takenStems = new HashSet<>();

    private PackageMedia(PackageGraph graph, PackageNode node, CookedPackage cooked) {
        this.cooked = cooked;
        header = cooked.header();
        linker = new Linker(graph, node, header, warning -> {});
        files = new PayloadFiles(graph, node, cooked);
        String name = graph.name(node);
        assetName = name.substring(name.lastIndexOf('/') + 1);
    }

    /**
     * In the order of the exports. One that cannot be shown has no files, and says why. This fails only if the
     * package's container cannot be read.
     *
     * @param cooked the node's package, which may be closed once this returns
     */
    public static List<ExportMedia> find(PackageGraph graph, PackageNode node, CookedPackage cooked)
            throws PakfsException {
        PackageHeader header = cooked.header();
        return mayHaveAny(header)
                ? new PackageMedia(graph, node, cooked).findAll(hasPixels(header), hasAudio(header))
                : List.of();
    }

    /** A format is stored as a name, so most packages are ruled out by their headers alone. */
    public static boolean mayHaveAny(PackageHeader header) {
        return hasPixels(header) || hasAudio(header);
    }

    private static boolean hasPixels(PackageHeader header) {
        return header.names().stream().anyMatch(name -> name.startsWith(TextureReader.FORMAT_PREFIX));
    }

    private static boolean hasAudio(PackageHeader header) {
        return header.names().stream().anyMatch(Sound::isFormat);
    }

    private List<ExportMedia> findAll(boolean hasPixels, boolean hasAudio) throws PakfsException {
        List<ExportMedia> found = new ArrayList<>();
        for (int export = 0; export < header.exports().size(); export++) {
            String type =
                    String.valueOf(linker.path(header.exports().get(export).type()));
            if (hasPixels && TEXTURE_CLASS.matcher(type).matches()) {
                read(export, TEXTURE).ifPresent(found::add);
            }
            if (hasAudio && SOUND_CLASS.matcher(type).matches()) {
                read(export, SOUND).ifPresent(found::add);
            }
        }
        return found;
    }

    private Optional<ExportMedia> read(int export, String kind) throws PakfsException {
        try {
            var in = new TailReader(cooked, files, export);
            return kind.equals(TEXTURE) ? texture(export, in) : sound(export, in);
        } catch (PakfsException e) {
            if (!e.subject().endsWith(cooked.subject())) {
                throw e;
            }
            return Optional.of(new ExportMedia(export, kind, Map.of("error", e.problem()), List.of(), null));
        }
    }

    private Optional<ExportMedia> texture(int export, TailReader in) throws PakfsException {
        return TextureReader.find(in, isOfEngineClass(export, VOLUME_TEXTURE)).map(texture -> {
            String stem = stem(export);
            List<MediaFile> pictures = new ArrayList<>();
            pictures.add(new MediaFile(stem + ".png", () -> Png.encode(texture.picture())));
            if (texture.hasSheet()) {
                pictures.add(new MediaFile(stem + ".slices.png", () -> Png.encode(texture.sheet())));
            }
            return new ExportMedia(export, TEXTURE, texture.facts(), pictures, texture);
        });
    }

    private Optional<ExportMedia> sound(int export, TailReader in) throws PakfsException {
        Sound sound = Sound.find(in).orElse(null);
        if (sound == null) {
            if (isOfEngineClass(export, SOUND_WAVE)) {
                throw in.fail("its audio is in neither of the forms that the engine cooks");
            }
            return Optional.empty();
        }
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("format", sound.format());
        facts.put("size", sound.size());
        var file = new MediaFile(stem(export) + sound.extension(), sound::bytes);
        return Optional.of(new ExportMedia(export, SOUND, facts, List.of(file), null));
    }

    private boolean isOfEngineClass(int export, String name) {
        ObjectRef type = header.exports().get(export).type();
        List<String> chain = List.of("/Script/Engine", name);
        return type.equals(ObjectRef.script(chain)) || header.chain(type).equals(chain);
    }

    /** Nothing for the package's own asset. Any other export adds its name, and its row if that is not enough. */
    private String stem(int export) {
        PackageHeader.Export row = header.exports().get(export);
        boolean isAsset = row.outer().kind() == ObjectRef.Kind.NULL
                && (header.exports().size() == 1 || row.name().equalsIgnoreCase(assetName));
        String name = row.name().replaceAll("[^\\p{L}\\p{N}_-]", "_");
        String stem = isAsset
                ? ""
                : "."
                        + name.substring(
                                0,
                                name.offsetByCodePoints(
                                        0, Math.min(name.codePointCount(0, name.length()), MAX_NAME_IN_SUFFIX)));
        boolean isFree = !stem.equalsIgnoreCase(".slices") && takenStems.add(Names.fold(stem));
        return isFree ? stem : stem + "#" + export;
    }
}
