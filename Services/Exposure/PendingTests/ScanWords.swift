import CercaText

enum ScanWords {
    static let title = Phrase(en: "Scan a QR code", es: "Escanear un código QR", pt: "Ler um código QR")
    static let lead = Phrase(
        en:
            "Register the code that a patient's app shows, and their contacts can be warned as soon as the result is in.",
        es:
            "Registra el código que muestra la aplicación del paciente para avisar a sus contactos en cuanto haya resultado.",
        pt: "Registre o código que o aplicativo do paciente mostra para avisar os contatos assim que sair o resultado.")

    static let camera = Phrase(en: "With the camera", es: "Con la cámara", pt: "Com a câmera")
    static let cameraHint = Phrase(
        en: "Point it at the patient's screen. No picture is kept.",
        es: "Apúntala a la pantalla del paciente. No se guarda ninguna imagen.",
        pt: "Aponte para a tela do paciente. Nenhuma imagem é guardada.")
    static let start = Phrase(en: "Turn the camera on", es: "Encender la cámara", pt: "Ligar a câmera")
    static let stop = Phrase(en: "Turn the camera off", es: "Apagar la cámara", pt: "Desligar a câmera")
    static let looking = Phrase(
        en: "Looking for the code. Hold it still, and close.", es: "Buscando el código. Mantenlo quieto y cerca.",
        pt: "Procurando o código. Mantenha-o parado e perto.")
    static let noCamera = Phrase(
        en: "The camera is not available. Allow it in the browser, which needs HTTPS for that, or send a picture.",
        es: "La cámara no está disponible. Permítela en el navegador, que para eso necesita HTTPS, o envía una imagen.",
        pt: "A câmera não está disponível. Permita no navegador, que precisa de HTTPS para isso, ou envie uma imagem.")
    static let failed = Phrase(
        en: "The server did not answer. Reload the page and try again.",
        es: "El servidor no respondió. Recarga la página e intenta de nuevo.",
        pt: "O servidor não respondeu. Recarregue a página e tente de novo.")

    static let byPicture = Phrase(en: "From a picture", es: "Desde una imagen", pt: "De uma imagem")
    static let picture = Phrase(
        en: "Photo or screenshot", es: "Foto o captura de pantalla", pt: "Foto ou captura de tela")
    static let pictureHint = Phrase(
        en: "Delete your copy afterwards: it holds the patient's key.",
        es: "Después borra tu copia: contiene la clave del paciente.",
        pt: "Depois apague sua cópia: ela contém a chave do paciente.")
    static let readPicture = Phrase(en: "Read the picture", es: "Leer la imagen", pt: "Ler a imagem")

    static let byLink = Phrase(en: "From its link", es: "Desde su enlace", pt: "Do link")
    static let link = Phrase(en: "Link", es: "Enlace", pt: "Link")
    static let linkHint = Phrase(
        en: "Paste it, or let a handheld scanner type it.", es: "Pégalo o deja que un lector de mano lo escriba.",
        pt: "Cole ou deixe um leitor de mão digitar.")
    static let readLink = Phrase(en: "Read the link", es: "Leer el enlace", pt: "Ler o link")

    static let noCode = Phrase(
        en: "No QR code was found. Take the picture closer, with the whole code sharp and no glare.",
        es: "No se encontró un código QR. Toma la imagen más cerca, con todo el código nítido y sin reflejos.",
        pt: "Nenhum código QR foi encontrado. Tire a foto mais perto, com o código inteiro nítido e sem reflexos.")
    static let notPatientCode = Phrase(
        en: "This is not a patient's code, or part of it is missing. Ask for the one that their app shows.",
        es: "No es el código de un paciente, o le falta una parte. Pide el que muestra su aplicación.",
        pt: "Não é o código de um paciente, ou falta uma parte. Peça o que o aplicativo mostra.")
    static let several = Phrase(
        en: "There are several patients' codes here. Show one at a time.",
        es: "Aquí hay códigos de varios pacientes. Muestra uno a la vez.",
        pt: "Há códigos de vários pacientes aqui. Mostre um de cada vez.")
    static let notPNG = Phrase(
        en: "This file cannot be read as a picture. Save it as PNG, and send it again.",
        es: "Este archivo no se puede leer como imagen. Guárdalo como PNG y envíalo de nuevo.",
        pt: "Este arquivo não pode ser lido como imagem. Salve como PNG e envie de novo.")
    static let tooLarge = Phrase(
        en: "The picture passes the limit of 16 megapixels. Crop it to the code.",
        es: "La imagen supera el límite de 16 megapíxeles. Recórtala al código.",
        pt: "A imagem passa do limite de 16 megapixels. Recorte só o código.")
}
