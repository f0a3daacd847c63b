package dev.pakfs.remote.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pakfs.vfs.io.PakfsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "S3://builds/game//1.1/, s3://builds/game/1.1",
        "s3://builds/100% a+b, s3://builds/100% a+b",
        "HTTPS://Cdn.Test:443/a b/ü%20%.pak#top, https://cdn.test/a%20b/%C3%BC%20%25.pak",
        "http://me:p@ss@[::1]:8080/a.pak?sig=x, http://[::1]:8080/a.pak"
    })
    void readsAsTypedAndShowsNoSecret(String typed, String shown) throws PakfsException {
        assertThat(Address.parse(typed)).hasToString(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3://key:secret@builds/a",
                "s3://builds/a?secret",
                "https://me:secret/x@cdn.test/a",
                "http://cdn.test:99999/?secret",
                "http://",
                "ftp://me:secret@cdn.test/a"
            })
    void whatIsMalformedIsNotRepeated(String text) {
        assertThatExceptionOfType(PakfsException.class)
                .isThrownBy(() -> Address.parse(text))
                .withMessageNotContaining("secret");
    }

    @Test
    void aSignatureIsNoPartOfAnObjectsIdentityButOtherParametersAre() throws PakfsException {
        String identity = Address.parse("https://cdn.test/a.pak?versionId=1&X-Amz-Signature=a")
                .identity();

        assertThat(Address.parse("https://cdn.test/a.pak?X-Amz-Date=2&versionId=1")
                        .identity())
                .isEqualTo(identity);
        assertThat(Address.parse("https://cdn.test/a.pak?versionId=2").identity())
                .isNotEqualTo(identity);
    }

    @Test
    void noWayLeadsToAnotherHost() throws PakfsException {
        Address build = Address.parse("https://cdn.test/game/1?sig=x");

        assertThat(build.resolve("../../../..//other.test/a?b").withQuery())
                .isEqualTo("https://cdn.test/other.test/a%3Fb?sig=x");
    }
}
