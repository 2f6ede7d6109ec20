//go:build draco

#include "shim.h"

#include <cstdio>
#include <exception>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace {

draco::PointCloud *cloud(void *geometry) { return static_cast<draco::PointCloud *>(geometry); }

// Counts were plain 32-bit numbers before some version of the format.
bool readCount(draco::DecoderBuffer *buffer, uint16_t varintSince, uint32_t *count) {
    return buffer->bitstream_version() < varintSince ? buffer->Decode(count) : draco::DecodeVarint(count, buffer);
}

int64_t declared(draco::DecoderBuffer *buffer) {
    const uint16_t v20 = DRACO_BITSTREAM_VERSION(2, 0), v22 = DRACO_BITSTREAM_VERSION(2, 2);
    draco::DracoHeader header;
    if (!draco::PointCloudDecoder::DecodeHeader(buffer, &header).ok()) {
        return -1;
    }
    buffer->set_bitstream_version(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
    if (buffer->bitstream_version() >= DRACO_BITSTREAM_VERSION(1, 3) && (header.flags & METADATA_FLAG_MASK)) {
        draco::GeometryMetadata metadata;
        if (!draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata)) {
            return -1;
        }
    }
    uint32_t points = 0, faces = 0, added = 0;
    uint8_t traversal;
    bool ok;
    if (header.encoder_type == draco::POINT_CLOUD) {
        ok = buffer->Decode(&points);
    } else if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        ok = readCount(buffer, v22, &faces) && readCount(buffer, v22, &points);
    } else {
        ok = buffer->Decode(&traversal) && (buffer->bitstream_version() >= v22 || readCount(buffer, v20, &added)) &&
             readCount(buffer, v20, &points) && readCount(buffer, v20, &faces);
    }
    return ok ? int64_t(points) + added + 3 * int64_t(faces) : -1;
}

draco::Status decode(draco::DecoderBuffer *buffer, farplane_draco *out) {
    using draco::Status;
    draco::Decoder decoder;
    std::unique_ptr<draco::PointCloud> geometry;
    DRACO_ASSIGN_OR_RETURN(auto type, draco::Decoder::GetEncodedGeometryType(buffer));
    if (type == draco::TRIANGULAR_MESH) {
        DRACO_ASSIGN_OR_RETURN(auto mesh, decoder.DecodeMeshFromBuffer(buffer));
        out->faces = mesh->num_faces();
        geometry = std::move(mesh);
    } else {
        DRACO_ASSIGN_OR_RETURN(geometry, decoder.DecodePointCloudFromBuffer(buffer));
    }
    out->points = geometry->num_points();
    out->attributes = geometry->num_attributes();
    out->geometry = geometry.release();
    return draco::OkStatus();
}

} // namespace

int64_t farplane_draco_declared(const char *data, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(data, size);
    try {
        return declared(&buffer);
    } catch (const std::exception &) {
        return -1;
    }
}

void farplane_draco_decode(const char *data, size_t size, farplane_draco *out) {
    draco::DecoderBuffer buffer;
    buffer.Init(data, size);
    try {
        std::snprintf(out->error, sizeof out->error, "%s", decode(&buffer, out).error_msg());
    } catch (const std::exception &e) {
        std::snprintf(out->error, sizeof out->error, "%s", e.what());
    }
}

void farplane_draco_free(void *geometry) { delete cloud(geometry); }

void farplane_draco_indices(void *geometry, uint32_t *out) {
    const auto *mesh = static_cast<draco::Mesh *>(cloud(geometry));
    for (draco::FaceIndex f(0); f < mesh->num_faces(); ++f) {
        for (const auto corner : mesh->face(f)) {
            *out++ = corner.value();
        }
    }
}

uint32_t farplane_draco_id(void *geometry, int attribute) { return cloud(geometry)->attribute(attribute)->unique_id(); }

int farplane_draco_width(void *geometry, int attribute) { return cloud(geometry)->attribute(attribute)->num_components(); }

int farplane_draco_values(void *geometry, int attribute, double *out) {
    draco::PointAttribute *a = cloud(geometry)->attribute(attribute);
    const uint32_t points = cloud(geometry)->num_points();
    if (!a->buffer() || a->buffer()->data_size() < a->size() * a->byte_stride() ||
        (!a->is_mapping_identity() && a->indices_map_size() < points)) {
        return 0;
    }
    a->set_normalized(false);
    for (draco::PointIndex p(0); p < points; ++p, out += a->num_components()) {
        const draco::AttributeValueIndex value = a->mapped_index(p);
        if (value.value() >= a->size() || !a->ConvertValue(value, a->num_components(), out)) {
            return 0;
        }
    }
    return 1;
}
