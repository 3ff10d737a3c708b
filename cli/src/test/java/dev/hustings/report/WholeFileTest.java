package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailureHalfwayLeavesTheOlderFileAndNothingElse() throws IOException {
        Path page = Files.writeString(folder.resolve("page.html"), "older");
        InputStream closed = InputStream.nullInputStream();
        closed.close();

        assertThatThrownBy(() -> WholeFile.write(page, new SequenceInputStream(text("half"), closed)))
                .isInstanceOf(IOException.class);

        assertThat(page).hasContent("older");
        assertThat(folder.toFile().list()).containsExactly("page.html");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysALinkAndItsFileKeepsItsPermissions() throws IOException {
        var permissions = PosixFilePermissions.fromString("rw-r-----");
        Path page = Files.setPosixFilePermissions(Files.writeString(folder.resolve("page.html"), "older"), permissions);
        Path link = Files.createSymbolicLink(folder.resolve("latest.html"), page);

        WholeFile.write(link, text("newer"));

        assertThat(link).isSymbolicLink();
        assertThat(page).hasContent("newer");
        assertThat(Files.getPosixFilePermissions(page)).isEqualTo(permissions);
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
