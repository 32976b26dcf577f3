const BY_TYPE: Partial<Record<string, string>> = {
  "image/*": "png jpg jpeg gif webp avif svg bmp ico tif tiff heic",
  "video/*": "mp4 webm mov m4v mkv avi ogv mpg mpeg",
  "audio/*": "mp3 wav ogg oga m4a aac flac opus",
  "image/jpeg": "jpg jpeg",
  "image/png": "png",
  "image/gif": "gif",
  "image/webp": "webp",
  "application/pdf": "pdf",
  "application/json": "json",
  "application/zip": "zip",
  "text/csv": "csv",
  "text/plain": "txt",
};

/** The extensions that an input's `accept` stands for. None if a type is not known here: a filter would hide its files. */
export function extensions(accept: string[]): string[] {
  const each = accept.map((type) => (/^\.[\w.+-]+$/.test(type) ? type.slice(1) : BY_TYPE[type]));
  return each.includes(undefined) ? [] : each.flatMap((names) => names?.split(" ") ?? []);
}
