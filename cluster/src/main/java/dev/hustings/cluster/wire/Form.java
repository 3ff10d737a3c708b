package dev.hustings.cluster.wire;

/** How values of one type are written and read. */
interface Form {
    void write(Object value, Encoder out);

    Object read(Decoder in);
}
