import CercaBase
import CercaText
import Glibc

enum SaveImageWords {
    static let title = Phrase(en: "Save the image", es: "Guardar imagen", pt: "Salvar imagem")
    static let file = Phrase(en: "PNG file", es: "Archivo PNG", pt: "Arquivo PNG")
    static let fileHint = Phrase(
        en: "Only your user will be able to read it.", es: "Solo tu usuario podrá leerlo.",
        pt: "Só o seu usuário poderá lê-lo.")
    static let caution = Phrase(
        en: "The image is as secret as the code. Send it to the health staff alone, and delete it afterwards.",
        es: "La imagen es tan secreta como el código. Envíala solo al personal de salud y bórrala después.",
        pt: "A imagem é tão secreta quanto o código. Envie-a só à equipe de saúde e apague-a depois.")
    static let save = Phrase(en: "Save", es: "Guardar", pt: "Salvar")
    static let saving = Phrase(en: "Saving...", es: "Guardando...", pt: "Salvando...")
    static let saved = Phrase(en: "Image saved", es: "Imagen guardada", pt: "Imagem salva")

    static func notSaved(errno code: Int32) -> Note {
        let reason =
            switch code {
            case EEXIST:
                Phrase(
                    en: "That name is taken. Choose another.", es: "Ese nombre ya existe. Elige otro.",
                    pt: "Esse nome já existe. Escolha outro.")
            case ENOENT, ENOTDIR, EISDIR:
                Phrase(
                    en: "Name a file in a folder that exists.", es: "Indica un archivo en una carpeta que exista.",
                    pt: "Indique um arquivo em uma pasta que exista.")
            case EACCES, EPERM, EROFS:
                Phrase(
                    en: "You cannot write in that folder. Choose another.",
                    es: "No puedes escribir en esa carpeta. Elige otra.",
                    pt: "Você não pode gravar nessa pasta. Escolha outra.")
            default: Phrase(verbatim: Failure("write", errno: code).description)
            }
        let title = Phrase(en: "The image was not saved.", es: "No se guardó la imagen.", pt: "A imagem não foi salva.")
        return Note(.danger, title, [reason])
    }
}
