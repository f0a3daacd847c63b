package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.edit.PackageEdit;
import dev.pakfs.asset.object.json.JsonInput;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.locale.LocresEdit;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The edited JSON of a data table or of a {@code .locres}. It is read against a tagged and an unversioned original. */
final class EditTarget extends FuzzTarget {
    private final List<Build> builds = new ArrayList<>();
    private final List<PackageEdit.Base> bases = new ArrayList<>();
    private final Locres locres = Locres.read(SampleDataFiles.locres(3), "original");

    EditTarget(Path folder) throws IOException {
        super(folder);
        Mappings mappings = Mappings.parse(SampleWeapons.mappings(4), "mappings");
        for (EngineVersion engine : List.of(EngineVersion.UE4_27, EngineVersion.UE5_8)) {
            Path pak = SampleWeapons.addTo(Sample.at(folder, engine + ".pak"), engine, engine == EngineVersion.UE5_8)
                    .write();
            builds.add(Build.openReadable(List.of(Source.of(pak)), BuildOptions.of(KeyRing.EMPTY, warning -> {})));
            var graph = new PackageGraph(builds.get(builds.size() - 1).tree(), warning -> {});
            var decoder = new ObjectDecoder(graph, mappings, null, warning -> {});
            bases.add(new PackageEdit.Base(decoder, graph.named(SampleWeapons.TABLE), graph, List.of(), note -> {}));
        }
    }

    @Override
    List<byte[]> seeds() throws IOException {
        String table =
                new String(bases.get(0).decoder().decode(bases.get(0).node()).json(), UTF_8);
        return texts(
                table.replace("\"Damage\": 12", "\"Price\": 1e2"),
                table.replaceAll("\n *", "").replace("SM_Rifle", "SM_Shotgun"),
                new String(locres.json(), UTF_8).replace("Ende", "Schluss"));
    }

    @Override
    int slice() {
        return 400;
    }

    @Override
    void use(byte[] input) throws PakfsException {
        if (JsonInput.parse(input, "input").has("namespaces")) {
            LocresEdit.of(input, "input", locres, note -> {});
            return;
        }
        for (PackageEdit.Base base : bases) {
            PackageEdit edit = PackageEdit.of(input, "input", base).orElse(null);
            if (edit != null) {
                try {
                    var made = CookedPackage.read(Content.of(edit.header()), Content.of(edit.exportData()), "made");
                    edit.verify(base.decoder().decode(base.node(), made));
                } catch (PakfsException e) {
                    throw new AssertionError("broken: an edit that is accepted reads back", e);
                }
            }
        }
    }

    @Override
    public void close() {
        builds.forEach(Build::close);
        super.close();
    }
}
