//! The sizes beyond which a file is refused, all far above what real maps need.

/// The length of a file.
pub const MAX_FILE_BYTES: usize = 512 << 20;
/// The length of a text that is not in UTF-8.
pub const MAX_CONVERTED_BYTES: usize = 128 << 20;
/// The lines of a text.
pub const MAX_LINES: usize = 32 << 20;
/// The length of a map's annotations.
pub const MAX_ANNOTATION_BYTES: usize = 4 << 20;
/// What one map unpacks from its compressed lumps, or reads from other files.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// The files in an archive.
pub const MAX_ARCHIVE_ENTRIES: usize = 1 << 20;
/// The length of a glTF scene's JSON, with any buffers that are written out in it.
pub const MAX_JSON_BYTES: usize = 128 << 20;
/// The values in that JSON.
pub const MAX_JSON_VALUES: usize = 2 << 20;
/// The sides of an editor's brush, or the corners of a convex shape.
pub const MAX_CONVEX_SIZE: usize = 1024;
/// The planes of all brushes and trees in one level, once shared ones are copied.
pub const MAX_PLANES: usize = 4 << 20;
/// The nodes between a BSP tree's root and any of its leaves.
pub const MAX_TREE_DEPTH: usize = 1024;
/// The points along one side of a patch, before and after it is subdivided.
pub const MAX_PATCH_SIDE: usize = 257;
/// The entities in a map.
pub const MAX_ENTITIES: usize = 1 << 16;
/// The length of a BSP file's entity lump, or of the keys and values in a `.map` file.
pub const MAX_ENTITY_BYTES: usize = 8 << 20;
/// The characters of an entity's key or value. The rest are ignored.
pub const MAX_ENTITY_WORD: usize = 256;
/// The size of a coordinate in the geometry of a BSP or `.map` file.
pub const MAX_BSP_COORDINATE: f64 = 1e7;
/// The size of a coordinate in a mesh.
pub const MAX_MESH_COORDINATE: f64 = 1e9;
/// The vertices of a mesh.
pub const MAX_VERTICES: usize = 8 << 20;
/// The triangles of a mesh.
pub const MAX_TRIANGLES: usize = 4 << 20;
/// The corners of one face of a mesh.
pub const MAX_FACE_CORNERS: usize = 4096;
/// The steps of the searches whose cost grows faster than the file: a few seconds' worth.
pub const MAX_STEPS: usize = 1 << 30;
