package dev.hustings.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file so that a failure halfway, such as a full disk, leaves the older one as it was. */
final class WholeFile {
    private WholeFile() {}

    static void write(Path file, InputStream content) throws IOException {
        boolean replaces = Files.isRegularFile(file);
        Path target = replaces ? file.toRealPath() : file.toAbsolutePath();
        Path draft = target.resolveSibling(".hustings-" + UUID.randomUUID() + ".tmp");
        boolean special = !replaces && Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        if (special || !Files.isWritable(target.resolveSibling(""))) {
            // A pipe or a device must stay what it is, and a read-only folder takes no draft.
            copy(content, file);
            return;
        }
        try {
            Files.createFile(draft);
            if (replaces && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            copy(content, draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void copy(InputStream content, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            content.transferTo(out);
        }
    }
}
