/** Election on wrap-around meshes with silently dead links: M1 and M2 (Yi, chapter 6), with one class for each stage. Start from {@link dev.hustings.mesh.Meshes}. */
@NullMarked
package dev.hustings.mesh;

import org.jspecify.annotations.NullMarked;
