package dev.hustings.files;

import dev.hustings.engine.HeapRoom;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Internal: turns trouble with a user's file into one clear refusal. */
public final class UserFiles {
    private UserFiles() {}

    /**
     * The whole of a UTF-8 file, without its byte-order mark.
     *
     * @param heapBytesEach the heap that the caller needs for each byte, which lowers the limit under a small heap
     */
    public static String read(Path file, int mostMegabytes, int heapBytesEach) {
        try {
            if (Files.isDirectory(file)) {
                throw folder(file);
            }
            int limit = mostMegabytes << 20;
            int most = (int) Math.min(limit, HeapRoom.howMany(heapBytesEach));
            byte[] bytes;
            // A pipe has no size, so the limit also holds while reading.
            try (InputStream in = Files.newInputStream(file)) {
                bytes = Files.size(file) > most ? null : in.readNBytes(most + 1);
            }
            if (bytes == null || bytes.length > most) {
                throw Math.max(Files.size(file), most) >= limit
                        ? new BadInputException(file + ": this file is over the limit of " + mostMegabytes + " MB")
                        : HeapRoom.refusal("over " + Text.grouped(most / 1024) + " kB of such a file")
                                .at(file.toString());
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw refusal(file, e);
        }
    }

    /** Refuses an output path before the work starts, without touching the file. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw folder(file);
        }
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(file + ": its folder does not exist");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new BadInputException(file + ": no permission to write");
        }
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            // Only the file system knows whether it takes this name.
            try {
                Files.delete(Files.createFile(file));
            } catch (IOException e) {
                throw new BadInputException(file + ": this file cannot be created", e);
            }
        }
    }

    public static BadInputException refusal(Path file, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            why = "no such file";
        } else if (cause instanceof AccessDeniedException) {
            why = "no permission";
        } else if (cause instanceof CharacterCodingException) {
            why = "this is not UTF-8 text; save it as UTF-8";
        }
        return new BadInputException(file + ": " + why, cause);
    }

    private static BadInputException folder(Path file) {
        return new BadInputException(file + ": this is a folder; name a file");
    }
}
