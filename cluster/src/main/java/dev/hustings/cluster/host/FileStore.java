package dev.hustings.cluster.host;

import dev.hustings.cluster.wire.Codec;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.engine.Stable;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A store in a folder, which it locks while it is open. A save is written beside the last one, forced to disk, and then
 * renamed over it, so a kill at any moment leaves one or the other.
 */
public final class FileStore implements Store, AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so a second open must not get that far. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    record Kept(String owner, Stable stable) {}

    private final Path folder;
    private final Path file;
    private final String owner;
    private final Codec codec;
    private final FileChannel lock;

    private FileStore(Path folder, String owner, Vocabulary vocabulary, FileChannel lock) {
        this.folder = folder;
        this.file = folder.resolve("state");
        this.owner = owner;
        this.codec = new Codec(vocabulary);
        this.lock = lock;
    }

    /** Opens a store for saves that are made of Hustings's own types. */
    public static FileStore open(Path folder, String owner) {
        return open(folder, owner, new Vocabulary());
    }

    /**
     * Makes the folder if need be, and refuses it if it is in use.
     *
     * @param owner says whose saves these are; a folder that another owner wrote is refused when it is loaded
     */
    public static FileStore open(Path folder, String owner, Vocabulary vocabulary) {
        try {
            if (Files.isRegularFile(folder)) {
                throw new BadInputException(folder + " is a file; name a folder for the data");
            }
            Path real = Files.createDirectories(folder).toRealPath();
            return new FileStore(real, owner, vocabulary, lock(real));
        } catch (IOException e) {
            throw UserFiles.refusal(folder, e);
        }
    }

    @Override
    public Optional<Stable> load() {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            Kept kept = codec.decode(Files.readAllBytes(file), Kept.class);
            if (!kept.owner().equals(owner)) {
                throw new BadInputException(
                        folder + " belongs to " + kept.owner() + ", not to " + owner + "; give each its own folder");
            }
            return Optional.of(kept.stable());
        } catch (MalformedException e) {
            throw new BadInputException(file + " is corrupt: " + e.getMessage(), e);
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    @Override
    public void save(Stable stable) {
        Path next = folder.resolve("state.next");
        try {
            Files.write(next, codec.encode(new Kept(owner, stable)));
            force(next, StandardOpenOption.WRITE);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            // The rename is durable only once the folder is. Windows cannot open a folder, and has no need to.
            if (File.separatorChar == '/') {
                force(folder, StandardOpenOption.READ);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot save to " + file, e);
        }
    }

    @Override
    public synchronized void close() {
        if (lock.isOpen()) {
            try {
                lock.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                OPEN.remove(folder);
            }
        }
    }

    private static FileChannel lock(Path folder) throws IOException {
        var inUse = new BadInputException(folder + " is in use by another member; give each its own folder");
        if (!OPEN.add(folder)) {
            throw inUse;
        }
        try {
            var channel = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw inUse;
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            OPEN.remove(folder);
            throw e;
        }
    }

    private static void force(Path path, StandardOpenOption mode) throws IOException {
        try (FileChannel channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }
}
