package dev.pakfs.tests.support;

import com.google.gson.JsonElement;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleLegacyHeader;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A test that writes packages. */
public abstract class PackageTestBase extends MountTestBase {
    @Override
    @BeforeEach
    public void checkFuse() {
        mnt = temp.resolve("mnt");
    }

    /** An IoStore container of the newest layout. */
    public Path zen(String name, SamplePackage... packages) {
        Sample store = sample(name);
        Arrays.stream(packages).forEach(cooked -> store.add(cooked, SampleZenHeader.UE5_6));
        return store.write();
    }

    public Path legacy(String name, SamplePackage... packages) {
        Sample pak = sample(name);
        Arrays.stream(packages)
                .forEach(cooked ->
                        pak.file(SamplePackage.path(cooked.name()), SampleLegacyHeader.UE4_27.write(cooked, false)));
        return pak.write();
    }

    /** Of the kind that the name's extension says. */
    public Path packages(String name, SamplePackage... packages) {
        return name.endsWith(".pak") ? legacy(name, packages) : zen(name, packages);
    }

    public static List<String> field(JsonElement rows, String name) {
        return rows.getAsJsonArray().asList().stream()
                .map(row -> row.getAsJsonObject().get(name))
                .map(value -> value.isJsonNull() ? null : value.getAsString())
                .toList();
    }
}
